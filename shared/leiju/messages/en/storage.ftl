storage-later-format = This run has format { $format }, from a later release; this one reads up to format { $supported }. Upgrade Leiju to open it.
