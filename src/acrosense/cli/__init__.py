"""The command line. A command calls the library function of the same name and holds no logic."""
