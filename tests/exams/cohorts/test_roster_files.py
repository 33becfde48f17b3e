import pytest

from courseiva.errors import InputError
from courseiva.files.tables import write_xlsx
from exams.cohorts.roster_files import read_roster

TWO = [("one@example.com", "Learner Öne"), ("two@example.com", "Learner Two")]


def people(data):
    data = data.encode() if isinstance(data, str) else data
    return [(each.email, each.problem or each.name) for each in read_roster(data).people]


@pytest.mark.parametrize(
    "data",
    [
        "Name,Email\nLearner Öne,one@example.com\nLearner Two,two@example.com\n",
        "E-Mail;Full name\r\n ONE@Example.com ;Learner  Öne\r\n\r\ntwo@example.com;Learner Two",
        "Name;Email\nLearner Öne;one@example.com\nLearner Two;two@example.com".encode("cp1252"),
        "Name\tEmail\nLearner Öne\tone@example.com\nLearner Two\ttwo@example.com".encode("utf-16"),
        "Class list\nAsk office@example.com\n\nID,Surname,First name,Email address\n"
        "1,Öne,Learner,one@example.com\n2,Two,Learner,mailto:two@example.com",
        "Manager email,Username,Name,Student email\nboss@example.com,l1,Learner Öne,one@example.com"
        "\nboss@example.com,l2,Learner Two,two@example.com\u200b",
        "Name,Contact\nLearner Öne,one@example.com\nName,Contact\nLearner Two,two@example.com",
        "7,Learner,Öne,one@example.com\n8,Learner,Two,two@example.com",
        "Learner Öne <one@example.com>\nLearner Two <two@example.com>",
        "Learner Öne <one@example.com>; Learner Two <two@example.com>",
        write_xlsx([("Name", "Email"), *[(name, email) for email, name in TWO]]),
    ],
    ids=range(11),
)
def test_a_roster_is_read_as_people_save_it(data):
    assert people(data) == TWO


@pytest.mark.parametrize(
    "header",
    [
        "Apellidos;Nombre;Empresa;Correo del responsable;Correo electrónico",
        "APELLIDO(S);NOMBRE(S);Nombre de usuario;Email jefe;Dirección de correo",
        "Primer apellido;Nombre del alumno;Ciudad;Correo tutor;Correo del alumno",
        "Sobrenome;Nome;Nome de usuário;E-mail do gestor;Endereço de e-mail",
        "Último nome;Primeiro nome;Turma;E-mail do responsável;E-mail corporativo",
    ],
)
def test_spanish_and_portuguese_headings_are_read(header):
    rows = "Öne;Learner;x;a@example.com;one@example.com\n"
    rows += "Two;Learner;y;b@example.com;two@example.com"
    assert people(f"{header}\n{rows}") == TWO


@pytest.mark.parametrize("between", ["\n", ", ", "; ", " ", ",\n"])
def test_bare_addresses_will_do(between):
    listed = between.join(["one@example.com", "two@example.com"])
    assert people(listed) == [("one@example.com", ""), ("two@example.com", "")]


@pytest.mark.parametrize(
    "data",
    [
        "Learner Öne one@example.com\nLearner Two two@example.com",
        "Learner Öne one@example.com, Learner Two two@example.com",
        "Email\n1. Learner Öne - one@example.com\n2. Learner Two (two@example.com)",
        "one@example.com Learner Öne\ntwo@example.com (Learner Two)",
        "To: 'Learner Öne' <one@example.com>,\n \"Learner Two\" <two@example.com>",
        "Name,Supervisor email,Company email\nLearner Öne,a@example.com,one@example.com\n"
        "Learner Two,b@example.com,two@example.com",
        "Learner Öne,b@example.com,one@example.com\nLearner Two,b@example.com,two@example.com",
    ],
    ids=range(7),
)
def test_a_roster_is_read_as_people_paste_it(data):
    assert people(data) == TWO


def test_a_list_may_have_commas_in_names_and_several_addresses_on_each_line():
    pasted = """Öne, Learner <one@example.com>; "Two, Learner" <two@example.com>
        a@example.com, b@example.com c@example.com
        'd@example.com' <d@example.com>
        learner five@example.com
        Learner Six
        Seven <seven@example.com>; Eight"""

    assert people(pasted) == [
        ("one@example.com", "Öne, Learner"),
        ("two@example.com", "Two, Learner"),
        *((f"{letter}@example.com", "") for letter in "abcd"),
        ("learner five@example.com", "There is a space in the address."),
        ("", "There is no address."),
        ("seven@example.com", "Seven"),
        ("", "There is no address."),
    ]


def test_each_bad_address_is_listed_with_its_row_and_its_fault():
    rows = ["Name,Email", "A,a@example.com", "B,", "C,c@example", "D,d d@example.com", "E,e@@x.org"]

    found = read_roster("\n".join(rows).encode()).people

    assert [(each.row, each.problem) for each in found] == [
        (2, ""),
        (3, "There is no address."),
        (4, "This is not a complete email address."),
        (5, "There is a space in the address."),
        (6, "There is more than one @."),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"Name\nLearner", "no email address"), (b"a@b.org\n" * 6000, "more than")],
    ids=["empty", "no addresses", "too long"],
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_roster(data)
