"""A Game to faces, and faces to sheets, pictures, documents and exports."""
