"""One module for each subcommand. They import heavy things late, to keep `--help` quick."""
