"""The words of class lists, in the languages that War speaks. Anything else is asked about, not guessed."""

import re

from war_protocol.text import unaccented

# Compared without case, accents or anything but letters.
PUPIL = """
    pupil, pupils, student, students, child, children, learner, learners, élève, élèves, enfant, étudiant,
    Schüler, Schülerin, Schüler/in, Kind, alumno, alumna, alumnos, alumno/a, estudiante, estudiantes
"""
_HEADINGS = {
    "whole": """
        full name, display name, names, name of pupil, name of student, name of child, last first, last name
        first name, first last, surname forename, forename surname, nom complet, nom prénom, nom et prénom,
        prénom nom, nom de l'élève, vollständiger Name, Name Vorname, nombre completo, nombre y apellidos,
        apellidos y nombre, apellidos nombre, nombre del alumno, ПІБ, прізвище та ім'я, прізвище ім'я,
        الاسم الكامل, اسم الطالب
    """,
    "first": """
        first, first name, first names, forename, forenames, given name, given names, prénom, Vorname,
        nombre de pila, ім'я, الاسم الأول
    """,
    "last": """
        last, last name, surname, family name, last initial, surname initial, long name, nom de famille,
        Nachname, Familienname, apellido, apellidos, primer apellido, прізвище, اسم العائلة, اللقب
    """,
    # A whole name, a first name beside a last one, or a last name beside a first one.
    "name": "name, nom, nombre, nombres, الاسم",
    # A name, unless it is a number or a login.
    "pupil": PUPIL,
    "preferred first": """
        preferred name, preferred first name, preferred forename, preferred given name, known as, nickname,
        chosen name, goes by, prénom d'usage, Rufname
    """,
    "preferred last": "preferred last name, preferred surname, preferred family name, nom d'usage",
    "id": """
        id, no, number, sourced id, user id, SIS user id, SIS id, database id, UPN, admission number, adno,
        username, login, email, identifiant, INE, Benutzername, Nummer, matrícula, usuario
    """,
    "role": "role, roles, user type, type, person type, account type, rôle, profil, Rolle, rol, tipo",
    "status": """
        status, active, enabled, enabled user, enrolled, enroll status, enrolment status, enrollment status,
        on roll, statut, actif, aktiv, estado, activo
    """,
    "left": """
        left, leaver, withdrawn, leaving date, date of leaving, date left, exit date, withdrawal date, date
        de sortie, Austritt, Abgang, fecha de baja, baja
    """,
    "contact": """
        contact, contact name, contact type, guardian, guardian name, parent, parent name, relationship,
        responsable
    """,
    "other": """
        class, grade, grade level, year, form, reg, section, teacher, gender, sex, date of birth, DOB,
        initial, classe, Klasse, clase, curso, password, клас, الصف
    """,
    **{column: column for column in ("ask", "game", "ranks", "topic", "focus")},
    "group": "group, groupe, Gruppe, grupo, група, المجموعة",
}
_STAFF = """
    teacher, staff, coach, admin, administrator, aide, assistant, tutor, guardian, parent, relative,
    contact, proctor, observer, enseignant, professeur, responsable, Lehrer, Lehrerin, Lehrkraft, Eltern,
    profesor, profesora, docente, TA
"""
_LEAVERS = """
    inactive, left, leaver, withdrawn, transferred, graduated, dropped, deleted, to be deleted, archived,
    disabled, off roll, no, n, false, non, nein, inactif, sorti, radié, inaktiv, ausgetreten, baja, inactivo,
    transferred out
"""
_NOT_PEOPLE = """
    points possible, test student, student test, average, class average, mean, median, maximum, minimum, max
    points, sum, total, totals, count, moyenne, Durchschnitt, Summe, Gesamt, promedio, media, due, due date,
    date, date due, date set, deadline, assigned, out of, marks, max marks, max mark, max score, maximum
    points, maximum marks, points, total points, possible, weight, weighting, category, barème, coefficient,
    Datum, Punkte, fecha, puntos
"""
TITLE = re.compile(
    r"\b(class|classe|clase|klasse|year|grade|room|roster|register|maths?|period|list|liste)\b|:$", re.I
)
GROUP = re.compile(
    r".+:|\S+ (table|group|team|set)s?|(table|group|team|set) \S+|boys|girls|red|green|blue|yellow", re.I
)


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", unaccented(text))


def _words(words: str) -> frozenset[str]:
    return frozenset(map(letters, words.split(",")))


PUPILS, STAFF, LEAVERS = _words(PUPIL), _words(_STAFF), _words(_LEAVERS)
NOT_PEOPLE = _words(_NOT_PEOPLE)
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in _words(words)}


def meaning_of(heading: str) -> str | None:
    """Student ID means what ID does, and so does Student #. A note in brackets means nothing."""
    word = letters(re.sub(r"(?<=\w)\s*\(.*\)$", "", heading.replace("#", " number ")))
    if any(char.isdigit() for char in heading) and not word.startswith(("contact", "guardian", "parent")):
        return None
    if word in _MEANINGS:
        return _MEANINGS[word]
    for prefix in *sorted(PUPILS), "legal":
        if word.startswith(prefix) and (meaning := meaning_of(word.removeprefix(prefix))):
            return "whole" if meaning == "name" else meaning
    return None
