"""What every stage needs: problems and their places, files, saving, limits, units and processes."""
