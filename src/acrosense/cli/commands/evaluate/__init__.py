from acrosense.cli.discovery import PackageGroup

command = PackageGroup(__name__, help="Score a model or a method on a labelled file.")
