"""Working inside a software image."""

from questions.labs import files
from questions.labs.calls import Call, NotSimulated
from questions.labs.commands import Args, command
from questions.labs.shell.interpreter import run_text, run_words
from questions.labs.tools.bcm.provisioning import bcm_of, notice
from questions.labs.tools.bcm.verbs import subject, verb


@command(
    "cm-chroot-sw-img, chroot",
    "DIRECTORY [COMMAND]\nWork in a software image, with file and text commands only.",
    options_first=True,
    installed=lambda call: call.world.bcm,
)
def chroot(call: Call, args: Args) -> int:
    path, *words = args.words or ["."]
    root, bcm = files.absolute(call, path), bcm_of(call)
    is_image = call.login.host == bcm.head and root in (each.path for each in bcm.images.values())
    if not (call.is_root and is_image):
        raise NotSimulated(f"{args.name} {path}")
    inner = call.subshell(root=root, cwd="/")
    if words and args.name == "cm-chroot-sw-img":
        return run_text(inner, " ".join(words))
    return run_words(inner, words or ["bash"])


@verb("createramdisk", "[NAME]\nBuild a software image's ramdisk again.\n  -w, --wait  until done")
def createramdisk(call: Call, args: Args) -> None:
    if (mode := bcm_of(call).session.mode) != "softwareimage":
        raise NotSimulated.within("createramdisk", mode)
    _, name, _ = subject(call, args)
    call.print(notice(call, f"Initial ramdisk for image {name} was generated successfully"))
