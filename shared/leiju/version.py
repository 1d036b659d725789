"""The release number. Changing it restarts running jobs, whose artifacts may no longer load."""

VERSION = "0.3.0"
