"""The shell's own commands, and those that run another command."""

import re

from courseiva.phrases import phrase
from questions.labs import files, limits
from questions.labs.calls import Call, Failure, NotSimulated, Sleeping, is_number
from questions.labs.commands import COMMANDS, Args, command
from questions.labs.custom.records import SHELL
from questions.labs.custom.running import next_words
from questions.labs.shell.expansion import environment
from questions.labs.shell.interpreter import Exit, run_text, run_words
from questions.labs.shell.syntax import Incomplete, parse
from questions.labs.state.world import Editing

CLEAR = "\x1b[H\x1b[2J"
ESCAPES = {"n": "\n", "t": "\t", "\\": "\\"}


def installed(call: Call) -> list[str]:
    return sorted(
        name for name, each in COMMANDS.items() if " " not in name and each.installed(call)
    )


def unescaped(text: str) -> str:
    return re.sub(r"\\([nt\\])", lambda match: ESCAPES[match[1]], text)


@command("help, man", "[COMMAND]\nList the commands of this lab, or show the help of one.")
def help_(call: Call, args: Args) -> int:
    if args.words:
        return run_words(call.nested(), [*args.words, "--help"])
    names = sorted({*installed(call), *next_words(call, SHELL, [])})
    call.remark(phrase("This lab simulates these commands. Add --help to one to see its options."))
    for at in range(0, len(names), 5):
        call.print("".join(f"{name:15} " for name in names[at : at + 5]).rstrip())
    return 0


@command("echo", "[-n] [-e] [TEXT]...\nPrint the text.", raw=True)
def echo(call: Call, args: Args) -> None:
    flags = ""
    while args.words and re.fullmatch("-[neE]+", args.words[0]):
        flags += args.words.pop(0)
    text = " ".join(args.words)
    call.out.write((unescaped(text) if "e" in flags else text) + "\n" * ("n" not in flags))


@command("printf", "FORMAT [VALUE]...\nPrint values in a format, with %s and %d.", raw=True)
def printf(call: Call, args: Args) -> None:
    form, *values = args.words or [""]
    parts = re.split(r"(%%|%-?\d{0,2}[sd])", unescaped(form))
    if any("%" in text for text in parts[::2]):
        raise NotSimulated(f"printf {form}")
    while True:
        before = len(values)
        for part in parts:
            if part.startswith("%") and part != "%%":
                call.out.write(f"{part[:-1]}s" % (values.pop(0) if values else ""))
            else:
                call.out.write(part.replace("%%", "%"))
        if len(values) in (0, before):
            return


@command("cd", "[DIRECTORY]\nChange the working directory.")
def cd(call: Call, args: Args) -> None:
    [path] = args.exactly(1) if args.words else [call.login.home]
    if path == "-":
        call.print(path := call.login.env.get("OLDPWD", call.login.cwd))
    if not files.is_directory(call, path):
        error = "Not a directory" if files.is_file(call, path) else files.missing(call, path)
        raise error if isinstance(error, NotSimulated) else Failure(f"bash: cd: {path}: {error}")
    call.login.env["OLDPWD"] = call.login.cwd
    call.login.cwd = files.absolute(call, path)


@command("pwd", "\nPrint the working directory.")
def pwd(call: Call, args: Args) -> None:
    call.print(call.login.cwd)


@command("true, :, false", "\nDo nothing, with success or with failure.", raw=True)
def true(call: Call, args: Args) -> int:
    return int(args.name == "false")


@command("export", "NAME=VALUE...\nSet variables.")
def export(call: Call, args: Args) -> None:
    for name, equals, value in (word.partition("=") for word in args.words):
        if equals:
            call.login.env[name] = value


@command("unset", "NAME...\nRemove variables.")
def unset(call: Call, args: Args) -> None:
    for name in args.words:
        call.login.env.pop(name, None)


@command(
    "env", "[NAME=VALUE]... [COMMAND]\nPrint the variables, or run a command.", options_first=True
)
def env(call: Call, args: Args) -> int:
    inner = call.subshell()
    while args.words and "=" in args.words[0]:
        name, _, inner.login.env[name] = args.words.pop(0).partition("=")
    return run_words(inner, args.words or ["printenv"])


@command("printenv", "[NAME]...\nPrint variables.")
def printenv(call: Call, args: Args) -> int:
    values = environment(call)
    if not args.words:
        call.print(*(f"{name}={value}" for name, value in sorted(values.items())))
    call.print(*(values[name] for name in args.words if name in values))
    return int(any(name not in values for name in args.words))


@command("history", "[COUNT]\nList the last commands.")
def history(call: Call, args: Args) -> None:
    first = call.world.steps - len(call.world.history) + 1
    lines = [f"{number:5}  {line}" for number, line in enumerate(call.world.history, first)]
    call.print(*lines[-int(args.words[0]) if args.words and is_number(args.words[0]) else 0 :])


@command("clear", "\nClear the screen.")
def clear(call: Call, args: Args) -> None:
    call.out.write(CLEAR)


@command("which", "COMMAND...\nShow where a command is.")
def which(call: Call, args: Args) -> None:
    for name in args.words:
        if name not in installed(call) and name not in next_words(call, SHELL, []):
            raise NotSimulated(name)
        call.print(f"/usr/bin/{name}")


@command("sleep", "TIME\nMove the lab's clock forward, by seconds or as in 5m or 1h.")
def sleep(call: Call, args: Args) -> None:
    match = re.fullmatch(r"([0-9]{1,5})(?:\.[0-9]*)?([smh]?)", args.exactly(1)[0])
    if not match or call.world.clock > 10**8:
        raise NotSimulated(f"sleep {args.words[0]}")
    seconds = int(match[1]) * {"m": 60, "h": 3600}.get(match[2], 1)
    if call.budget.settling:
        raise Sleeping(seconds)
    call.world.clock += seconds


@command(
    "bash, sh, source, .",
    """[FILE]
    Run a script.
      -c TEXT  run this text
      -n       only check its syntax
      -l       as a login shell""",
    options_first=True,
)
def bash(call: Call, args: Args) -> int:
    text = (
        args.get("c")
        if "c" in args
        else files.read(call, args.words[0])
        if args.words
        else call.stdin
    )
    if text is None:
        return enter(call.subshell())
    if "n" in args:
        try:
            parse(text)
        except Incomplete:
            raise Failure("bash: syntax error: unexpected end of file", 2) from None
        return 0
    numbered = {str(number): word for number, word in enumerate(args.words)}
    inner = (
        call.nested()
        if args.name in ("source", ".")
        else call.subshell(env=call.login.env | numbered)
    )
    inner.stdin = call.stdin if args.words or "c" in args else ""
    return run_text(inner, text)


def enter(call: Call) -> int:
    """Make the call's login the one that the learner types in, until `exit`."""
    if not call.terminal:
        raise NotSimulated(phrase("This lab does not simulate an interactive shell in a pipe."))
    limits.check_depth(len(call.world.logins) + 1)
    call.world.logins.append(call.login)
    return 0


@command("exit, logout", "[STATUS]\nLeave this shell.")
def exit_(call: Call, args: Args) -> None:
    if call.login is not call.world.logins[-1]:
        raise Exit("", int(args.words[0]) % 256 if args.words and is_number(args.words[0]) else 0)
    if len(call.world.logins) == 1:
        call.remark(phrase("This is the lab's first shell, so it stays open."))
        return
    call.world.logins.pop()
    call.print("logout")
    if call.world.logins[-1].host != call.login.host:
        call.print(f"Connection to {call.login.host} closed.")


@command(
    "watch",
    """COMMAND
    Run a command. In this lab it runs once.
      -n, --interval=SECONDS  accepted, with no effect
      -d, --differences       accepted, with no effect""",
    options_first=True,
)
def watch(call: Call, args: Args) -> int:
    return run_text(call.subshell(), " ".join(args.words))


@command(
    "xargs",
    """COMMAND
    Run a command with words from the input.
      -n, --max-args=COUNT   use this many words each time
      -I TEXT                run once for each line, which replaces this text
      -r, --no-run-if-empty  do not run without input""",
    options_first=True,
)
def xargs(call: Call, args: Args) -> int:
    words, text = args.words or ["echo"], call.stdin or ""
    items = text.split()
    limits.check_items(len(items))
    size = args.number("max-args", 0) or len(items) or 1
    runs = [words + items[at : at + size] for at in range(0, len(items), size)]
    if mark := args.get("I"):
        limits.check_text(len(text) * " ".join(words).count(mark))
        runs = [[word.replace(mark, line) for word in words] for line in text.splitlines() if line]
    elif not items and "no-run-if-empty" not in args:
        runs = [words]
    statuses = [run_words(call.nested(stdin=""), each) for each in runs]
    return 123 if any(statuses) else 0


@command("test, [", "EXPRESSION\nTest with -e, -f, -d, -z, -n, =, !=, -eq, -lt or -gt.", raw=True)
def test(call: Call, args: Args) -> int:
    match args.words[:-1] if args.name == "[" else args.words:
        case ["-e" | "-f" | "-d" as kind, path]:
            is_file, is_directory = files.is_file(call, path), files.is_directory(call, path)
            return int(not {"-f": is_file, "-d": is_directory}.get(kind, is_file or is_directory))
        case ["-z" | "-n" as kind, text]:
            return int(bool(text) == (kind == "-z"))
        case [left, "=" | "==" | "!=" as kind, right]:
            return int((left == right) == (kind == "!="))
        case [left, "-eq" | "-lt" | "-gt" as kind, right] if is_number(left) and is_number(right):
            sign = (int(left) > int(right)) - (int(left) < int(right))
            return int(sign != {"-lt": -1, "-eq": 0, "-gt": 1}[kind])
    raise NotSimulated(" ".join([args.name, *args.words]))


@command("nano, vi, vim, edit", "FILE\nOpen a file in the lab's editor.")
def edit(call: Call, args: Args) -> None:
    [path] = args.exactly(1)
    if files.is_file(call, path) or files.is_directory(call, path):
        files.read(call, path)
    elif isinstance(error := files.missing(call, path), NotSimulated) and not call.is_root:
        raise error
    call.world.editing = Editing(login=call.login, path=files.absolute(call, path))
