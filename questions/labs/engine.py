"""Taking one step in a lab: running a line, or saving a file from the editor."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from courseiva.errors import InputError
from courseiva.phrases import phrase, sentences
from courseiva.translation import gettext
from questions.labs import files, limits, tools
from questions.labs.calls import Call, Failure, NotSimulated
from questions.labs.custom import running as custom
from questions.labs.custom.records import SHELL
from questions.labs.records import Lab
from questions.labs.settling import catch_up, prepare, settle
from questions.labs.shell.interpreter import run_text, run_words
from questions.labs.shell.syntax import Incomplete, parse
from questions.labs.state.world import Login, World

State = dict[str, Any]
SECONDS_PER_STEP = 5


@dataclass(frozen=True)
class Step:
    """What a step did. If it is not `simulated` or is `incomplete`, the state is as it was."""

    state: State
    output: str
    simulated: bool = True
    incomplete: bool = False  # a quote or here-document is open: send it again with more lines
    edit: str = ""  # the path of a file to open in the editor, after `nano` or `vi`
    clear: bool = False  # the screen should be cleared


def start(lab: Lab) -> State:
    call = Call.at_prompt(lab, World.model_validate(lab.start))
    prepare(call)
    return _saved(call.world)


def prompt(lab: Lab, state: State) -> str:
    if (mode := state["mode"]) != SHELL:
        call = Call.at_prompt(lab, World.model_validate(state))
        if mode in lab.modes:
            return custom.fill(lab.modes[mode].prompt, custom.scope_of(call))
        return str(tools.MODES[mode].prompt(call))
    login = Login.model_validate(state["logins"][-1])
    at_home = f"{login.cwd}/".startswith(f"{login.home}/")
    folder = f"~{login.cwd.removeprefix(login.home)}" if at_home else login.cwd
    place = login.root.rpartition("/")[2] or login.host
    return f"{login.user}@{place}:{folder}{'#' if login.user == 'root' else '$'} "


def commands_in(text: str) -> Iterator[str]:
    """Yield the commands in a script: one for each line, but a here-document stays whole."""
    lines = text.replace("\r\n", "\n").split("\n")
    while lines:
        command = _take_command(lines)
        if command is None:
            yield "\n".join(lines)
            return
        if command.strip():
            yield command


def _take_command(lines: list[str]) -> str | None:
    """Remove and return the first complete command. None if the lines end before it does."""
    # Doubling keeps a long here-document from being parsed once for each of its lines.
    low, high = 0, 1
    while not _is_complete(lines[:high]):
        if high >= len(lines):
            return None
        low, high = high, high * 2
    high = min(high, len(lines))
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if _is_complete(lines[:middle]) else (middle, high)
    command = "\n".join(lines[:high])
    del lines[:high]
    return command


def _is_complete(lines: list[str]) -> bool:
    try:
        parse("\n".join(lines), first_only=True)
    except Incomplete:
        return False
    except (Failure, NotSimulated, InputError):
        pass  # running it will say what is wrong
    return True


def run(lab: Lab, state: State, line: str) -> Step:
    """Run what the learner entered, which may be several lines. Raise InputError past a limit."""
    limits.check_input(line)
    limits.check_lines(line)
    if not line.strip():
        return Step(state, "")
    call = _begin(lab, state)
    call.world.editing = None
    lines = line.replace("\r\n", "\n").split("\n")
    call.world.history = [*call.world.history[-49:], lines[0][:200]]
    try:
        while lines:
            call.login = call.world.logins[-1]
            if call.world.mode != SHELL:
                _run_in_mode(call, lines.pop(0).strip())
            elif (command := _take_command(lines)) is not None:
                call.login.status = run_text(call, command)
            else:
                return Step(state, "", incomplete=True)
    except NotSimulated as error:
        return _not_simulated(state, error)
    return _finish(call)


def _run_in_mode(call: Call, line: str) -> None:
    if not line:
        return
    call.budget.spend()
    catch_up(call)
    if call.world.mode in call.lab.modes:
        custom.run_in_mode(call, line)
    else:
        tools.MODES[call.world.mode].run(call, line)
    call.budget.unsettled = True


def read_file(lab: Lab, state: State, path: str) -> str:
    """Return a file's text for the editor: empty for a new file. This is not a step."""
    limits.check_input(path)
    call = _as_editor(Call.at_prompt(lab, World.model_validate(state)), path)
    try:
        exists = files.is_file(call, path) or files.is_directory(call, path)
        return files.read(call, path) if exists else ""
    except files.FileError as error:
        raise InputError(f"{path}: {error}") from None


def save_file(lab: Lab, state: State, path: str, text: str) -> Step:
    """Save a file from the editor. Raise InputError if it cannot be saved, so no text is lost."""
    limits.check_input(text)
    limits.check_input(path)
    limits.check_lines(path)
    call = _as_editor(_begin(lab, state), path)
    text, editing = text.replace("\r\n", "\n"), call.world.editing
    try:
        files.write(call, path, text if text.endswith("\n") or not text else f"{text}\n")
        if editing and editing.then and editing.path == files.absolute(call, path):
            run_words(call, editing.then)
    except files.FileError as error:
        raise InputError(f"{path}: {error}") from None
    except NotSimulated as error:
        raise InputError(_not_simulated(state, error).output.strip()) from None
    step = _finish(call)
    return Step(step.state, step.output)


def _as_editor(call: Call, path: str) -> Call:
    editing = call.world.editing
    if editing and editing.path == files.absolute(call, path):
        call.login = editing.login
    elif call.world.mode in call.lab.modes:
        raise InputError(gettext("There are no files to edit in this mode."))
    return call


def _begin(lab: Lab, state: State) -> Call:
    world = World.model_validate(state)
    if world.steps >= limits.STEPS:
        message = gettext("A lab can have at most %(limit)s steps. Your work so far is saved.")
        raise limits.LimitError(message % {"limit": limits.STEPS})
    world.steps += 1
    world.clock += SECONDS_PER_STEP
    return Call.at_prompt(lab, world)


def _not_simulated(state: State, error: NotSimulated) -> Step:
    notice = sentences(error.notice, phrase("Nothing was changed."))
    return Step(state, f"{notice}\n", simulated=False)


def _finish(call: Call) -> Step:
    settle(call)
    _, cleared, output = call.out.text().rpartition(tools.CLEAR)
    if len(output) > limits.OUTPUT:
        message = gettext("Only the first %(limit)s characters are shown.")
        output = f"{output[: limits.OUTPUT]}\n{message % {'limit': limits.OUTPUT}}\n"
    edit = call.world.editing.path if call.world.editing else ""
    return Step(_saved(call.world), output.replace("\0", ""), edit=edit, clear=bool(cleared))


def _saved(world: World) -> State:
    text = world.model_dump_json()
    if len(text.encode()) > limits.STATE:
        message = gettext("A lab can store at most %(limit)s bytes. Nothing was changed.")
        raise limits.LimitError(message % {"limit": limits.STATE})
    state: State = json.loads(text)
    return state
