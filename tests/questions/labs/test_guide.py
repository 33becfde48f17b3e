"""The examples in docs/labs.md, and authors' own commands."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from pydantic import ValidationError

from courseiva.errors import InputError
from questions import labs
from tests.questions.labs.terminal import Terminal

GUIDE = (Path(__file__).parents[3] / "docs/labs.md").read_text()
EXAMPLES = [
    json.loads(text) for text in re.findall(r'```json\n(\{\n  "start".*?)```', GUIDE, re.DOTALL)
]
SLURM, ROUTER = EXAMPLES


@pytest.mark.parametrize("example", EXAMPLES, ids=["slurm", "router"])
def test_the_example_can_be_published(example):
    assert list(labs.faults(labs.Lab.model_validate(example))) == []


def test_canceling_the_other_job_starts_the_waiting_one_and_earns_nothing():
    terminal = Terminal(**SLURM)
    assert terminal("scancel 41; squeue -h -o '%i %T'") == "42 RUNNING\n"
    assert terminal.credit == 0


def test_the_router_is_fixed_with_abbreviations():
    terminal = Terminal(**ROUTER)
    assert terminal("e") == '% Ambiguous command: "e"\n'
    assert terminal("en?") == "  enable                 Turn on privileged commands\n"
    assert not terminal.step("conf t").simulated
    terminal("en", "conf t", "int g0/1", "no shut")
    assert (terminal.prompt, terminal.credit) == ("R1(config-if)#", Fraction(1, 2))
    assert terminal.complete("ip a").line == "ip address "
    assert not terminal.step("ip add 192.0.2.300 255.255.255.0").simulated
    terminal("IP ADD 192.0.2.1 255.255.255.0\nend")
    assert terminal("sh ip int br | inc 0/1") == "GigabitEthernet0/1   192.0.2.1       up\n"
    assert terminal.credit == 1
    terminal("conf t", "int gi0/0", "sh")
    assert terminal.credit == Fraction(1, 2)


def test_a_shell_command_takes_options_in_any_order_and_works_in_pipes():
    pattern = "az vm start --name|-n <vm> --resource-group|-g <group>"
    commands = [
        {
            "pattern": pattern,
            "when": [{"path": "vars.vms[vm]"}],
            "set": {"vars.vms[vm]": "on"},
            "output": "${vm} is ${vars.vms[vm]}",
        },
        {"pattern": pattern, "output": "No ${vm}", "status": 3},
        {"pattern": "break", "set": {"clock": "soon"}},
    ]
    terminal = Terminal({"vars": {"vms": {"web": "off"}}}, commands=commands)
    assert terminal("az vm start -g prod --name=web | tr a-z A-Z") == "WEB IS ON\n"
    assert terminal("az vm start -n '${vars}' -g prod; echo $?") == "No ${vars}\n3\n"
    assert pattern in terminal("az vm --help")
    assert not terminal.step("az vm stop").simulated
    with pytest.raises(InputError, match="cannot store what “break” sets"):
        terminal("break")


@pytest.mark.parametrize(
    ("lab", "reason"),
    [
        ({"start": {"hosts": {"a": {"gpus": "8 x Z1"}}}}, "GPU model must be one of"),
        ({"start": {"slurm": {"nodes": {"n1": {}}}}}, "“n1” is not one of the hosts"),
        ({"start": {"hosts": {"n[1-99]": {}}}}, "at most 32"),
        ({"commands": [{"pattern": "go", "enter": "far"}]}, "mode “far” is used"),
        ({"commands": [{"pattern": "go <a:float>"}]}, "“float” must be number"),
        ({"checks": [{"text": "x", "when": [{"path": "a..b"}]}]}, "is not a path"),
        (
            {"checks": [{"text": "x", "when": [{"path": "a", "matches": "("}]}]},
            "not a valid regular",
        ),
    ],
)
def test_an_author_is_told_what_is_wrong(lab, reason):
    with pytest.raises(ValidationError, match=reason):
        labs.Lab.model_validate(lab)
