"""cmsh's command line: modes, the prompt and completion."""

import re
import shlex
from collections.abc import Iterable

from courseiva.phrases import phrase
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.custom.records import SHELL
from questions.labs.settling import catch_up
from questions.labs.shell.interpreter import run_text
from questions.labs.state.bcm import Session
from questions.labs.tools.bcm import objects
from questions.labs.tools.bcm.objects import MODES
from questions.labs.tools.bcm.provisioning import bcm_of
from questions.labs.tools.bcm.submodes import in_submode
from questions.labs.tools.bcm.verbs import DEVICE_ONLY, TARGETS, VERBS, targets, verb
from questions.labs.tools.linux.text import read

ANYWHERE = ("commit", "validate", "refresh", "modified", "ds")
MOVES = ("exit", "..", "home", "quit", "help", "events")
# Up to a ; or | that is outside quotes and parentheses.
STATEMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|\([^()]*\)|[^;|])*+""")


@command(
    "cmsh",
    """[OPTION]...
    Start the cluster management shell. Type help there.
      -c, --command=TEXT  run these commands, separated by ;
      -f, --file=FILE     run the commands in a file
      -q, --quit          stop at the first error""",
    installed=lambda call: call.world.bcm,
)
def cmsh(call: Call, args: Args) -> int:
    args.exactly(0)
    bcm = bcm_of(call)
    if not call.is_root or call.world.mode != SHELL:
        raise NotSimulated(
            phrase("This lab does not simulate cmsh inside cmsh, or for any user but root.")
        )
    if not call.world.hosts[bcm.head].runs("cmd"):
        raise Failure("Unable to connect to CMDaemon: Connection refused")
    bcm.session = Session()
    script = read(call, args.get("file")) if "file" in args else args.get("command") or call.stdin
    if script is None:
        call.world.mode = "cmsh"
        return 0
    failed = False
    for line in script.split("\n"):
        if not (failed and "quit" in args):
            failed = not run(call.nested(), line) or failed
    bcm_of(call).session = Session()  # as in cmsh, what was not committed is lost
    return int(failed)


def prompt(call: Call) -> str:
    bcm = bcm_of(call)
    session = bcm.session
    changes = session.changes.get(session.mode, {})
    text = bcm.head + (
        f"->{session.mode}{'*' * bool(changes)}"
        if session.mode
        else "*" * any(session.changes.values())
    )
    star = "*" * (session.name in changes)
    text += f"[{session.name}{star}]" if session.name else ""
    return f"[{text}{f'->{session.submode}{star}' if session.submode else ''}]% "


def run(call: Call, line: str) -> bool:
    """Run a line of statements, and return whether all of them worked."""
    worked = True
    while line.strip() and not line.lstrip().startswith("#"):
        if line.lstrip().startswith("!"):
            return not run_text(call.subshell(), line.lstrip()[1:]) and worked
        text = STATEMENT.match(line)[0]  # type: ignore[index]
        mark, line = line[len(text) : len(text) + 1], line[len(text) + 1 :]
        inner = call.piped() if mark == "|" else call
        try:
            call.budget.spend()
            catch_up(call)
            _statement(inner, text.strip())
        except Failure as failure:
            call.err.write(f"{failure}\n" if str(failure) else "")
            worked = False
        call.budget.unsettled = True
        if mark == "|":
            return not run_text(call.subshell().nested(stdin=inner.out.text()), line) and worked
    return worked


def _statement(call: Call, text: str) -> None:
    bcm = bcm_of(call)
    head, _, body = text.partition("(") if "foreach" in text.split()[:2] else (text, "", "")
    try:
        words = shlex.split(head) + [body.removesuffix(")")] * bool(body)
    except ValueError:
        raise NotSimulated(text) from None
    if not words:
        return
    session = bcm.session
    place = (session.mode, session.name, session.submode)
    borrowed = words[0] == "ds" or (
        words[0] in MODES
        and words[1:2]
        not in ([], ["use"], ["add"], ["clone"], ["roles"], ["interfaces"], ["kernelmodules"])
    )
    if words[0] in MODES or words[0] == "ds":
        session.mode, session.name, session.submode = (
            "device" if words[0] == "ds" else words.pop(0),
            "",
            "",
        )
    try:
        if words:
            _dispatch(call, words)
    finally:
        if borrowed:  # "device list" runs in that mode without entering it
            session.mode, session.name, session.submode = place


def _dispatch(call: Call, words: list[str]) -> None:
    session, name = bcm_of(call).session, words[0]
    if name in MOVES or name == "?":
        return _move(call, words)
    if session.submode and name not in ANYWHERE:
        return in_submode(call, words)
    if name not in _verbs(session):
        raise NotSimulated.within(name, session.mode or "cmsh")
    args = VERBS[name].parse(words[1:])
    if "help" in args:
        return call.print(VERBS[name].help)
    VERBS[name].function(call, args)
    return None


def _verbs(session: Session) -> list[str]:
    return sorted(
        name
        for name in VERBS
        if name in ANYWHERE
        or (session.mode and (session.mode == "device" or name not in DEVICE_ONLY))
    )


def _move(call: Call, words: list[str]) -> None:
    bcm, name = bcm_of(call), words[0]
    session = bcm.session
    if name in ("help", "?"):
        _help(call, "".join(words[1:2]))
    elif name == "events":
        call.print(*bcm.events)
    elif name == "quit" or (name == "exit" and not session.mode):
        if any(session.changes.values()) and not session.warned:
            session.warned = True
            raise Failure(
                "There are uncommitted changes. Use commit to save them, or quit again to "
                "lose them."
            )
        bcm.session, call.world.mode = Session(), SHELL
    elif name == "home":
        session.mode = session.name = session.submode = ""
    else:
        setattr(session, "submode" if session.submode else "name" if session.name else "mode", "")


def _help(call: Call, name: str) -> None:
    if name in VERBS:
        return call.print(VERBS[name].help)
    lines = {mode: f"Enter {mode} mode" for mode in MODES}
    lines |= {
        "exit": "Go up one level",
        "home": "Go to the top",
        "quit": "Leave cmsh",
        "events": "Show recent events",
    }
    lines |= {each: VERBS[each].summary for each in _verbs(bcm_of(call).session)}
    return call.print(*(f"{f'{each} ':.<20} {text}" for each, text in lines.items()))


@verb("foreach", f"[NAME]... (COMMANDS)\nRun commands for each object.{TARGETS}")
def foreach(call: Call, args: Args) -> None:
    session = bcm_of(call).session
    *words, body = args.words or [""]
    names = (
        list(objects.visible(bcm_of(call), session.mode))
        if words == ["*"]
        else targets(call, args, words)
    )
    mode, before = session.mode, session.name
    for name in names:
        session.mode, session.name, session.submode = mode, name, ""
        run(call.nested(), body)
    session.mode, session.name, session.submode = mode, before, ""


def complete(call: Call, before: list[str]) -> Iterable[str]:
    bcm = bcm_of(call)
    session = bcm.session
    if before[:1] and before[0] in MODES:
        session, before = Session(mode=before[0]), before[1:]
    if not before:
        return [*MODES, *MOVES, *_verbs(session)]
    if not session.mode:
        return []
    if before[-1] in MODES or before[-1] == "-c":
        return objects.visible(bcm, before[-1].replace("-c", "category"))
    if before == ["power"]:
        return ["status", "on", "off", "reset"]
    if before[0] in ("get", "set", "clear", "append", "removefrom") and (
        session.name or before[1:]
    ):
        return objects.parameters(session.mode)
    return ["physicalnode"] if before == ["add"] else objects.visible(bcm, session.mode)
