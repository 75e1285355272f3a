"""Speakers and stage directions in other languages than English. All the speech is invented."""

import textwrap

import pytest

from checkworthy.transcripts import follow_transcript, parse_transcript

# Each turn's label, the speaker to report, and its words. What stands in braces is nobody's speech.
SITTINGS = {
    "es": [
        ("La señora PRESIDENTA:", "La señora PRESIDENTA", "Tiene la palabra el señor Iriarte."),
        (
            "El señor IRIARTE:",
            "El señor IRIARTE",
            "Señora presidenta: el paro ha subido en 1.500 personas. {(Aplausos).} El Sr. Olmo lo sabe. {(El "
            "señor Olmo Vega: ¡Eso es falso!—Rumores).} Y no hace nada.",
        ),
        (
            "La señora MINISTRA DE HACIENDA Y FUNCIÓN PÚBLICA (Robles Vidal):",
            "Robles Vidal",
            "Los datos son claros: nunca ha subido.",
        ),
        ("El señor OLMO IRIARTE:", "OLMO IRIARTE", "Eso no es cierto."),
        ("El señor IRIARTE:", "El señor IRIARTE", "Lo es."),
    ],
    "de": [
        ("Präsidentin Maren Voss:", "Maren Voss", "Das Wort hat der Kollege Lindow."),
        (
            "Jonas Lindow (SPD):",
            "Jonas Lindow",
            "Frau Präsidentin! Seit dem 3. Oktober sind die Mieten gestiegen. {\n\n(Beifall bei der SPD – Uta "
            "Kern [CDU/CSU]: Das stimmt doch gar nicht! Sie haben keine Ahnung, wovon Sie hier reden, Herr "
            "Kollege!)\n\n} Stichwort Rente: Wir haben sie erhöht.{\n\n} Und: Lassen Sie das.",
        ),
        (
            "Dr. Uta von Kern (BÜNDNIS 90/DIE GRÜNEN):",
            "Uta von Kern",
            "Das ist nicht wahr. {(Uta Brandt [AfD]: Doch!)} Es sind ca. 400 Wohnungen.",
        ),
        (
            "Karl Adler, Parl. Staatssekretär beim Bundesminister für Wohnen und für den Bau:",
            "Karl Adler",
            "Wir haben mehr gebaut.",
        ),
    ],
    "fr": [
        ("M. le président.", "M. le président", "La parole est à Mme Claire Aubert."),
        (
            "Mme Claire Aubert.",
            "Claire Aubert",
            "Le chômage a baissé de 4 %. {(Applaudissements sur les bancs du groupe SOC.)} Qui l’a nié ? M. "
            "Morel. Il a tort.",
        ),
        (
            "M. Paul de Morel, ministre du travail.",
            "Paul de Morel",
            "C’est faux. {\n\n} M. le ministre de la santé nous a dit le contraire. Il le sait.",
        ),
        ("Plusieurs députés du groupe SOC.", "Plusieurs députés du groupe SOC", "Très bien !"),
        ("Mme la rapporteure.", "Mme la rapporteure", "Avis défavorable."),
    ],
    "pt": [
        ("O SR. PRESIDENTE (Rui Tavares. Bloco/PSD - MG) –", "Rui Tavares", "Concedo a palavra à Senadora."),
        (
            "A SRA. LIA MOURA (Bloco/PT - RS. Para discursar.) –",
            "LIA MOURA",
            "Sr. Presidente, o desemprego não caiu em 2019. {(Palmas.)} São 1.500 famílias.",
        ),
        ("O Sr. João de Sá (PS): —", "João de Sá", "Sr. Presidente: isso não é verdade."),
        ("A SRA. LIA MOURA (Bloco/PT - RS) –", "LIA MOURA", "É, sim."),
    ],
    "it": [
        ("PRESIDENTE.", "PRESIDENTE", "Ha chiesto di parlare il deputato Ferri. Ne ha facoltà."),
        (
            "MARCO FERRI (PD-IDP).",
            "MARCO FERRI",
            "Grazie, Presidente. Le tasse sono aumentate del 4 per cento{ (Applausi dei deputati del gruppo "
            "Partito Democratico)}. Non è giusto.",
        ),
        ("ANNA DE LUCA, Ministro della Salute.", "ANNA DE LUCA", "Non sono mai aumentate."),
    ],
    "nl": [
        ("De voorzitter:", "De voorzitter", "Het woord is aan de heer De Wit."),
        (
            "De heer De Wit (VVD):",
            "De heer De Wit",
            "Voorzitter. De huren zijn met 4 procent gestegen. {(Geroffel op de bankjes)} Dat is te veel.",
        ),
        ("Mevrouw Bakker (D66):", "Mevrouw Bakker", "Dat is niet waar."),
        ("Minister Van Dam:", "Minister Van Dam", "Wij hebben meer gebouwd."),
    ],
    "tr": [
        ("BAŞKAN –", "BAŞKAN", "Buyurun Sayın Yıldız."),
        (
            "CHP GRUBU ADINA İLKER YILDIZ (İzmir) –",
            "İLKER YILDIZ",
            "İşsizlik yüzde 12 arttı ve bu çok yüksek bir oran. {(CHP sıralarından “Bravo” sesleri, alkışlar)} "
            "Bunu herkes biliyor.",
        ),
        ("AYŞE ŞAHİN (Konya) –", "AYŞE ŞAHİN", "Hayır, bu doğru değil."),
        ("BAŞKAN –", "BAŞKAN", "Sayın Yıldız"),
        ("İLKER YILDIZ (Devamla) –", "İLKER YILDIZ", "Rakamlar ortada."),
    ],
    "no": [
        ("Presidenten:", "Presidenten", "Det blir replikkordskifte."),
        (
            "Kari Lunde (A) [10:05:12]:",
            "Kari Lunde",
            "Ledigheten har økt med ca. 4 prosent, og det er ikke bra. {(Munterhet i salen)} Hva vil statsråden gjøre?",
        ),
        ("Statsråd Ola Berg [10:06:15]:", "Ola Berg", "Den har ikke økt."),
    ],
}
BROADCASTS = {
    "es": (
        "ANA RUIZ, PERIODISTA: ¿Ha subido el paro en la ciudad?\n\nLuego lo vemos.\n\nLUIS VEGA: No, y la "
        "verdad es esta: ha bajado."
    ),
    "de": (
        "Anna Roth: Sind die Mieten in der Stadt gestiegen?\n\nDas ist die Frage.\n\nLuis Weber: Nein, und "
        "die Wahrheit ist: Sie sind gefallen."
    ),
    "fr": (
        "ANNE ROUX : Les loyers ont-ils augmenté dans la ville ?\n\nC’est la question.\n\nLUC VIDAL : Non, "
        "et la vérité est simple : ils ont baissé."
    ),
    "ru": (
        "Анна Рот: Выросла ли арендная плата в городе?\n\nЭто главный вопрос.\n\nИван Попов: Нет, и правда "
        "такова: она снизилась."
    ),
}


def text_and_words(code):
    text = "\n\n".join(f"{label} {words}" for label, _, words in SITTINGS[code]).replace("{", "").replace("}", "")
    spoken = [(who, "".join(part.rpartition("}")[2] for part in words.split("{"))) for _, who, words in SITTINGS[code]]
    return text, [(who, word) for who, words in spoken for word in words.split()]


def words_read(sentences):
    return [(sentence.speaker, word) for sentence in sentences for word in sentence.text.split()]


@pytest.mark.parametrize("width", [60, 10_000])
@pytest.mark.parametrize("code", SITTINGS)
def test_a_sitting(code, width):
    text, words = text_and_words(code)
    transcript = parse_transcript(
        "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))
    )
    assert words_read(transcript) == words
    assert {transcript.language, *(sentence.language for sentence in transcript)} == {code}
    assert {piece.reason for piece in transcript.left_out} == {"stage directions"}


@pytest.mark.parametrize("code", SITTINGS)
def test_and_as_a_feed(code):
    text, words = text_and_words(code)
    assert words_read(follow_transcript(text.split("\n"), language=code)) == words


@pytest.mark.parametrize("code", BROADCASTS)
def test_a_broadcast(code):
    transcript = parse_transcript(BROADCASTS[code])
    host, _, guest = (sentence.speaker for sentence in transcript)
    assert (transcript.language, transcript[1].speaker) == (code, host)
    assert BROADCASTS[code].startswith(host)
    assert f"\n{guest}" in BROADCASTS[code]


def test_in_a_language_with_no_description_a_phrase_before_a_colon_names_nobody():
    text = "ارتفعت الإيجارات في المدينة هذا العام.\n\nقال الوزير: لم ترتفع الإيجارات أبدا.\n\nوهذا غير صحيح."
    assert [(s.speaker, s.language) for s in parse_transcript(text)] == [(None, "ar")] * 3


def test_each_post_has_its_own_language_unless_one_is_given():
    posts = "The rents in this city have doubled since 2019.\nLos alquileres de la ciudad se han duplicado desde 2019."
    assert [post.language for post in parse_transcript(posts, lines=True)] == ["en", "es"]
    assert [post.language for post in parse_transcript(posts, lines=True, language="pt-BR")] == ["pt", "pt"]


def test_full_width_brackets_and_directions_in_scripts_without_capitals():
    text = "主持人：今年的房租上涨了吗？\n李华（住建部副部长）：今年的房租没有上涨。（掌声）\n主持人：谢谢你的回答。"
    assert [sentence.speaker for sentence in parse_transcript(text)] == ["主持人", "李华（住建部副部长）", "主持人"]
    text = "ارتفعت الإيجارات في المدينة هذا العام. (تصفيق) وهذا غير صحيح على الإطلاق."
    assert [piece.text for piece in parse_transcript(text).left_out] == ["(تصفيق)"]
