"""apt and dpkg, over the lab's own repository."""

from fnmatch import fnmatchcase

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command, only_subcommands
from questions.labs.tools.layout import columns


def _matching(names: list[str], patterns: list[str]) -> list[str]:
    return [
        name
        for name in sorted(names)
        if any(fnmatchcase(name, each[:255]) for each in patterns or ["*"])
    ]


def _has_packages(call: Call) -> bool:
    return bool(call.host.packages or call.world.repository)


@command(
    "dpkg",
    "-l [PATTERN]...\nList the installed packages.\n  -l, --list  list them",
    installed=_has_packages,
)
def dpkg(call: Call, args: Args) -> None:
    if "list" not in args:
        raise NotSimulated.without("dpkg", "-l")
    names, host = _matching(list(call.host.packages), args.words), call.host
    rows = [
        ["hi" if name in host.held else "ii", name, f"{host.packages[name]}-1", "amd64"]
        for name in names
    ]
    call.print(*columns([["||/", "Name", "Version", "Architecture"], *rows], 1))


command(
    "apt, apt-get, apt-cache",
    "COMMAND\nManage packages.\n  -y, --yes  do not ask",
    installed=_has_packages,
)(only_subcommands)


@command(
    "apt list",
    "[PATTERN]...\nList packages.\n  --installed  only those installed\n"
    "  --upgradable  only those with a newer version\n  -a, --all-versions  with every version",
)
def apt_list(call: Call, args: Args) -> None:
    call.print("Listing...")
    for name in _matching(list({*call.host.packages, *call.world.repository}), args.words):
        installed = call.host.packages.get(name)
        if "upgradable" in args:
            if installed not in (None, newest := _versions(call, name)[0]):
                call.print(f"{name}/stable {newest}-1 amd64 [upgradable from: {installed}-1]")
            continue
        for version in _versions(call, name)[
            : None if "all-versions" in args or "installed" in args else 1
        ]:
            if version == installed or "installed" not in args:
                call.print(
                    f"{name}/stable {version}-1 amd64{' [installed]' * (version == installed)}"
                )


def _versions(call: Call, name: str) -> list[str]:
    """Return the versions on offer, newest first."""
    versions = {*call.world.repository.get(name, []), call.host.packages.get(name, "")} - {""}
    if not versions:
        raise NotSimulated(phrase("This lab does not simulate the package “%(name)s”.", name=name))
    return sorted(
        versions, key=lambda text: [part.zfill(9) for part in text.split(".")], reverse=True
    )


@command(
    "apt policy, apt-cache policy, apt-cache madison", "PACKAGE...\nShow a package's versions."
)
def policy(call: Call, args: Args) -> None:
    for name in args.words:
        versions, installed = _versions(call, name), call.host.packages.get(name)
        if args.name.endswith("madison"):
            call.print(*(f"{name} | {version}-1 | stable Packages" for version in versions))
            continue
        call.print(f"{name}:", f"  Installed: {f'{installed}-1' if installed else '(none)'}")
        call.print(f"  Candidate: {versions[0]}-1", "  Version table:")
        call.print(*(f" {'***' if each == installed else '   '} {each}-1 500" for each in versions))


def _require_root(call: Call) -> None:
    if not call.is_root:
        raise Failure(
            "E: Could not open lock file /var/lib/dpkg/lock-frontend - open (13: Permission "
            "denied)",
            100,
        )


@command("apt update, apt-get update", "\nRead the list of packages.\n  -y, --yes  do not ask")
def update(call: Call, args: Args) -> None:
    _require_root(call)
    call.print("Reading package lists... Done")


@command(
    "apt install, apt-get install",
    """PACKAGE[=VERSION]...
    Install packages.
      -y, --yes                     do not ask
      --allow-change-held-packages  change a package that is held
      --allow-downgrades            accepted, with no effect
      --only-upgrade, --reinstall   accepted, with no effect""",
    completer=lambda call, words: call.world.repository,
)
def install(call: Call, args: Args) -> None:
    _require_root(call)
    chosen = {}
    for name, _, wanted in (word.partition("=") for word in args.words):
        found = [
            each
            for each in _versions(call, name)
            if not wanted or fnmatchcase(f"{each}-1", wanted[:255]) or each == wanted
        ]
        if not found:
            raise Failure(f"E: Version '{wanted}' for '{name}' was not found", 100)
        if name in call.host.held and "yes" in args and "allow-change-held-packages" not in args:
            raise Failure(
                "E: Held packages were changed and -y was used without "
                "--allow-change-held-packages.",
                100,
            )
        chosen[name] = found[0]
    call.print("Reading package lists... Done")
    for name, version in chosen.items():
        is_there = call.host.packages.get(name) == version
        call.print(
            f"{name} is already the newest version ({version}-1)."
            if is_there
            else f"Setting up {name} ({version}-1) ..."
        )
        call.host.packages[name] = version


@command(
    "apt upgrade, apt-get upgrade",
    """
    Upgrade every package that is not held.
      -y, --yes                  do not ask
      -s, --simulate, --dry-run  only show what would change""",
)
def upgrade(call: Call, args: Args) -> None:
    args.exactly(0)
    host = call.host
    if any(path.startswith("/etc/apt/preferences") and text for path, text in host.files.items()):
        raise NotSimulated(phrase("This lab does not simulate an upgrade with pinned packages."))
    if "dry-run" not in args:
        _require_root(call)
    newest = {name: _versions(call, name)[0] for name in host.packages}
    old = [name for name in sorted(newest) if newest[name] != host.packages[name]]
    held, free = [n for n in old if n in host.held], [n for n in old if n not in host.held]
    call.print("Reading package lists... Done")
    for what, names in (("have been kept back", held), ("will be upgraded", free)):
        if names:
            call.print(f"The following packages {what}:", f"  {' '.join(names)}")
    call.print(
        f"{len(free)} upgraded, 0 newly installed, 0 to remove and {len(held)} not upgraded."
    )
    if "dry-run" not in args:
        host.packages |= {name: newest[name] for name in free}


@command(
    "apt-mark",
    "hold|unhold|showhold [PACKAGE]...\nKeep packages at their versions.",
    installed=_has_packages,
)
def apt_mark(call: Call, args: Args) -> None:
    verb, *names = args.words or [""]
    if verb == "showhold":
        return call.print(*call.host.held)
    if verb not in ("hold", "unhold") or not all(_versions(call, name) for name in names):
        raise NotSimulated(f"apt-mark {verb}")
    _require_root(call)
    call.host.held = sorted({*call.host.held, *names} - set(names if verb == "unhold" else []))
    return call.print(
        *(
            f"{name} set on hold." if verb == "hold" else f"Canceled hold on {name}."
            for name in names
        )
    )
