from acrosense.cli.discovery import PackageGroup

command = PackageGroup(__name__, help="Fit a model to your own labelled file.")
