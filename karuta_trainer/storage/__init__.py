"""The data file and its migrations, and files in and out."""
