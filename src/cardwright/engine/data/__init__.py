"""Rules as data: rules.yaml is checked, and compiled to a class of rules like any other."""
