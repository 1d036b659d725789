"""Copy a file's permissions to the file that replaces it, and never widen them."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

_ACL_ATTRIBUTE = "system.posix_acl_access"


@dataclass(frozen=True)
class Permissions:
    """A file's mode, owner, group and ACL. An id of -1 leaves the owner or group unchanged."""

    mode: int
    user_id: int = -1
    group_id: int = -1
    acl: bytes | None = None


PRIVATE_FILE = Permissions(0o600)


def read_permissions(path: Path) -> Permissions | None:
    """Return the permissions of `path`, or None if it does not exist."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    acl = None
    if sys.platform == "linux":
        with suppress(OSError):
            acl = os.getxattr(path, _ACL_ATTRIBUTE)
    return Permissions(stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid, acl)


def intersect_permissions(paths: Iterable[Path]) -> Permissions | None:
    """Return permissions no wider than those of any existing file in `paths`, or None."""
    existing = [permissions for path in paths if (permissions := read_permissions(path))]
    if not existing:
        return None
    first = existing[0]
    mode = first.mode
    for permissions in existing:
        mode &= permissions.mode
        if (permissions.group_id, permissions.acl) != (first.group_id, first.acl):
            mode &= stat.S_IRWXU
    return replace(first, mode=mode)


def apply_permissions(path: Path, permissions: Permissions) -> None:
    """Set `permissions` on a private `path`. It stays private if its group cannot be set."""
    mode = permissions.mode
    if sys.platform != "win32":
        try:
            os.chown(path, -1, permissions.group_id)
        except OSError:
            # The group bits would apply to another group: keep what group and others both had.
            common_bits = 0 if permissions.acl else mode & (mode >> 3) & stat.S_IRWXO
            mode = mode & stat.S_IRWXU | common_bits << 3 | common_bits
        else:
            mode = _apply_acl(path, permissions)
        with suppress(OSError):  # Only root may change the owner.
            os.chown(path, permissions.user_id, -1)
    with suppress(OSError):  # FAT and some network file systems have no modes.
        path.chmod(mode)


def _apply_acl(path: Path, permissions: Permissions) -> int:
    """Replace the ACL that `path` inherited, and return the mode that is safe to set."""
    if sys.platform == "linux":
        try:
            if permissions.acl:
                # Setting an ACL also sets the mode, so it is skipped where that would widen it.
                if permissions.mode & (stat.S_IRWXG | stat.S_IRWXO):
                    os.setxattr(path, _ACL_ATTRIBUTE, permissions.acl)
            else:
                os.removexattr(path, _ACL_ATTRIBUTE)
        except OSError:
            if permissions.acl:
                # With an ACL the group bits are its mask, and not the group's own access.
                return permissions.mode & stat.S_IRWXU
    return permissions.mode
