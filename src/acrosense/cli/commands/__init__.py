"""One module a command, each with a `command`; a folder is a group of commands."""
