"""Running parsed commands against the simulated world."""

import posixpath
import re
from dataclasses import replace

from courseiva.phrases import phrase
from questions.labs import commands, files
from questions.labs.calls import Call, Failure, NotSimulated, Stream
from questions.labs.custom import running as custom
from questions.labs.custom.records import SHELL
from questions.labs.settling import catch_up
from questions.labs.shell import expansion
from questions.labs.shell.syntax import Incomplete, Piece, Script, Simple, literal, parse

ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=", re.ASCII)
PROGRAMS = ("/bin", "/sbin", "/usr/bin", "/usr/sbin", "/usr/local/bin")
# The tools that use only files. In a chroot, any other would act on the host and not the image.
FILE_TOOLS = (".builtins", ".encoding", ".filesystem", ".jq", ".searching", ".text")


class Exit(Failure):
    """`exit`, which ends the script that it is in."""


def run_text(call: Call, text: str) -> int:
    try:
        return run_script(call, parse(text))
    except Incomplete:
        call.warn("bash: syntax error: unexpected end of file")
        return 2
    except Failure as failure:
        return _report(call, failure)


def _report(call: Call, failure: Failure) -> int:
    if str(failure):
        call.warn(str(failure))
    return failure.status


def run_script(call: Call, script: Script) -> int:
    status, ran = 0, False
    for joiner, pipeline in script:
        if joiner == ";" and ran and status and call.login.stop_on_error:
            break
        if ran := joiner == ";" or (joiner == "&&") == (status == 0):
            catch_up(call)
            status = call.login.status = _pipeline(call, pipeline)
    return status


def _pipeline(call: Call, pipeline: list[Simple]) -> int:
    stdin = call.stdin
    for each in pipeline[:-1]:
        inner = call.piped(stdin=stdin, login=call.login.model_copy(deep=True))
        _redirected(inner, each)
        stdin = inner.out.text()
    return _redirected(replace(call, stdin=stdin), pipeline[-1])


def _redirected(call: Call, simple: Simple) -> int:
    call.budget.spend()
    assigned, words = _assignments(call, simple)
    inner, opened = replace(call), []
    for redirect in simple.redirects:
        operator, target = redirect.operator, ""
        try:
            if operator.startswith("<<"):
                text = expansion.joined(call, redirect.word, run_script)
                inner.stdin = text + "\n" * (operator == "<<<")
            elif ">&" in operator:
                stream = inner.out if operator.endswith("1") else inner.err
                setattr(inner, "err" if operator.startswith("2") else "out", stream)
            else:
                target = " ".join(expansion.arguments(call, [redirect.word], run_script))
                opened += _open(inner, operator, target)
        except files.FileError as error:
            call.warn(f"bash: {target}: {error}")
            return 1
    status = _command(inner, simple, assigned, words)
    for path, stream in opened:
        if files.is_file(call, path):  # unless the command removed it
            files.write(call, path, stream.text(), append=True)
    return status


def _open(call: Call, operator: str, path: str) -> list[tuple[str, Stream]]:
    if operator == "<":
        call.stdin = files.read(call, path)
        return []
    files.write(call, path, "", append=operator.endswith(">>"))
    stream = Stream()
    if operator[0] in "2&":
        call.err = stream
    if operator[0] != "2":
        call.out, call.terminal = stream, False
    return [(files.absolute(call, path), stream)]


def _assignments(call: Call, simple: Simple) -> tuple[dict[str, str], list[str]]:
    assigned, words = {}, list(simple.words)
    while words and not words[0][0].quoted and (match := ASSIGNMENT.match(words[0][0].text)):
        first, *rest = words.pop(0)
        value = [Piece(first.text[match.end() :]), *rest]
        assigned[match[1]] = expansion.joined(call, value, run_script)
    return assigned, expansion.arguments(call, words, run_script)


def _command(call: Call, simple: Simple, assigned: dict[str, str], words: list[str]) -> int:
    if simple.kind == "subshell":
        return run_script(call.subshell(), simple.blocks[0])
    if simple.kind == "if":
        test, then, otherwise = simple.blocks
        return run_script(call, otherwise if run_script(call, test) else then)
    if simple.kind == "for":
        status = 0
        for item in words[1:]:
            call.login.env[literal(simple.words[0])] = item
            status = run_script(call, simple.blocks[0])
        return status
    if not words:
        call.login.env.update(assigned)
        return 0
    return run_words(call.subshell(env=call.login.env | assigned) if assigned else call, words)


def run_words(call: Call, words: list[str]) -> int:
    """Run one command. An author's command comes before ours."""
    if call.depth:  # run by another command, such as xargs
        call.budget.spend()
    try:
        status = None if call.login.root else custom.try_command(call, SHELL, words)
        if status is None:
            status = _built_in(call, words)
    except Exit:
        raise
    except Failure as failure:
        status = _report(call, failure)
    call.budget.unsettled = True
    return status


def _built_in(call: Call, words: list[str]) -> int:
    folder, name = posixpath.split(words[0])
    if folder in PROGRAMS and name:
        return run_words(call.nested(), [name, *words[1:]])
    if folder:
        return _script_file(call, words)
    found = commands.find(call, words)
    if not found:
        if words[-1] in ("--help", "-h") and words[1:] and custom.try_help(call, words[:-1]):
            return 0
        is_custom = words[0] in custom.next_words(call, SHELL, [])
        raise NotSimulated(" ".join(words) if is_custom else words[0])
    command, rest = found
    if call.login.root and not command.function.__module__.endswith(FILE_TOOLS):
        raise NotSimulated(
            phrase("This lab does not simulate “%(what)s” in a chroot.", what=command.name)
        )
    args = command.parse(rest)
    if "help" in args:
        commands.show_help(call, command)
        return 0
    try:
        return command.function(call, args) or 0
    except files.FileError as error:
        raise Failure(f"{command.name}: {' '.join(args.words[-1:])}: {error}") from None


def _script_file(call: Call, words: list[str]) -> int:
    try:
        text = files.read(call, words[0])
    except files.FileError as error:
        raise Failure(f"bash: {words[0]}: {error}", 127) from None
    if call.world.permissions.get(files.absolute(call, words[0]), "6")[:1] not in "1357":
        raise Failure(f"bash: {words[0]}: Permission denied", 126)
    if text.startswith("#!") and not text.split("\n")[0].endswith("sh"):
        raise NotSimulated(text.split("\n")[0])
    numbered = {str(number): word for number, word in enumerate(words)}
    return run_text(call.subshell(env=call.login.env | numbered), text)
