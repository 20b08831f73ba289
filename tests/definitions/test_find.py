import unicodedata

import pytest

from acrosense import AcrosenseError, Definition, find
from acrosense.definitions import detect_language, explain
from acrosense.definitions.explanation import marked


def pairs(text, lang=None):
    return [(definition.short, definition.long) for definition in find(text, lang)]


# In these texts « » mark each long form and ‹ › each short form.
DEFINITIONS = {
    "bracketed": "Clients reach it through a «content delivery network» (‹CDN›) abroad.",
    "reversed": "Few of them had ‹CKD› («chronic kidney disease») before.",
    "reversed, two words": "We logged ‹BP› («blood pressure») twice.",
    "reversed, plural": "Clinics keep ‹EHRs› («electronic health records») for years.",
    "reversed, with commas": "Pixels hold ‹RGB› («red, green, blue») values.",
    "reversed, tokenised": "We ran an ‹ELISA› ( «enzyme-linked immunosorbent assay» ) , twice .",
    "reversed, a word apart": "It has ‹DRM› software («digital rights management» software) inside.",
    "repeated initial": "Ten women had a «breast biopsy» (‹BB›) that day.",
    "inner letter is no initial": "Slides showed «small cell sarcoma» (‹SCS›) in two.",
    "function word before": "She chairs the «Arts and Entertainment Network» (‹AEN›) now.",
    "two in a row": "Both «heart rate» (‹HR›) and «stroke volume» (‹SV›) fell.",
    "two meanings": "First «mitral stenosis» (‹MS›), and later «multiple sclerosis» (‹MS›).",
    "after a list marker": "(b) «Left ventricular mass» (‹LVM›) by age.",
    "no space": "We used «magnetic resonance imaging»(‹MRI›) throughout.",
    "square brackets": "Risk rose («hazard ratio» [‹HR›] 1.4) with age.",
    "curly brackets": "The «graphics processing unit» {‹GPU›} runs hot.",
    "full-width brackets": "使用 «magnetic resonance imaging»（‹MRI›）检查",
    "dashes": "«Acute kidney injury» -- ‹AKI› -- is common here.",
    "em dashes": "«Acute kidney injury»—‹AKI›—is common here.",
    "more in the bracket": "Pain was scored on the «Brief Pain Inventory» (‹BPI›; 0 is none).",
    "second in the bracket": "We assayed «lactate dehydrogenase» (EC 1.1.1.27; ‹LDH›) in serum.",
    "both in the bracket": "Clotting was slow («prothrombin time», ‹PT›) in all.",
    "quoted": "They signed a «share purchase agreement» (“‹SPA›”) today.",
    "article and quotes": 'Fees go to the «Inland Revenue Board» (the "‹IRB›").',
    "with a year": 'It rests on the «Companies Act 2006» ("‹CA 2006›") alone.',
    "cue in the bracket": "Gifts go to the «Harbour Trust Fund» (hereinafter referred to as ‹HTF›).",
    "or": "The «Federal Housing Agency», or ‹FHA›, sets the rate.",
    "known as": "The «Large Binocular Telescope», also known as the ‹LBT›, is in Arizona.",
    "stands for": "Here ‹RAG› stands for «retrieval-augmented generation» and nothing else.",
    "glossary lines": "‹ATC›\t«air traffic control»\n‹VFR›\t«visual flight rules»\n",
    "glossary in columns": "‹ATC›    «air traffic control»\n‹VFR›    «visual flight rules»\n",
    "abbreviations list": "Abbreviations: ‹BMI›, «body mass index»; ‹Hb›, «Hemoglobin»; ‹HH›, «household».",
    "first entry, inner letters": "Key: ‹ALT›, «alanine aminotransferase»; ‹Hb›, «hemoglobin».",
    "Markdown abbreviation": "Read the FAQ.\n\n*[‹FAQ›]: «Frequently Asked Questions»\n",
    "Markdown link": "Names use the «Domain Name System» ([‹DNS›](https://example.org/dns)) here.",
    "Markdown linked long form": "See [«Transport Layer Security»](https://example.org/t) (‹TLS›) first.",
    "Markdown list": "- **‹API›**: «application programming interface»\n",
    "Markdown table": "| ‹API› | «application programming interface» |\n",
    "line end before": "He had a «spinal cord injury»\r\n(‹SCI›) in May.",
    "line end inside": "It needs an «environmental impact\nassessment» (‹EIA›) first.",
    "hyphenated at a line end": "Two had a «myocar-\ndial infarction» (‹MI›) later.",
    "runs of spaces": "It was typed by   «next    generation    sequencing» (‹NGS›).",
    "possessive": "Those with «Huntington 's disease» ( ‹HD› ) fell more .",
    "dotted": "Keep the store «safe, clean, and dry» (‹S.C.D.›) all year.",
    "plural": "We counted «red blood cells» (‹RBCs›) by hand.",
    "plural long form": "We grew «neural stem cells» (‹NSC›) for a week.",
    "hyphens": "Plasma went to «liquid chromatography-mass spectrometry» (‹LC-MS›) at once.",
    "slash": "Cells endured «hypoxia/reoxygenation» (‹H/R›) overnight.",
    "charge": "It needs «nicotinamide adenine dinucleotide phosphate» (‹NADP+›) to work.",
    "small letters for links": "Models have several «levels of detail» (‹LoDs›) each.",
    "short form inside": "We sequenced «ribosomal RNA» (‹rRNA›) from soil.",
    "suffix after": "The «epidermal growth factor» (‹EGF›)-treated cells divided.",
    "genus": "Wounds grew «Pseudomonas aeruginosa» (‹P. aeruginosa›) often.",
    "Greek letter": "T cells made «interferon gamma» (‹IFN-γ›) quickly.",
    "number word": "We printed a «three-dimensional» (‹3D›) model.",
    "one word": "Mice were given «rapamycin» (‹Rapa›) daily.",
    "brackets inside": "Pipes are made of «poly(vinyl chloride)» (‹PVC›) now.",
    "quotes inside": 'They asked about «"quality" of life» (‹QoL›) too.',
    "reordered": "Cells got «gamma interferon» (‹IFN-gamma›) for a day.",
    "absent letters": "Serum «triiodothyronine» (‹T3›) was low.",
    "accents": "Nurses in Málaga saw «Ménière disease» (‹MD›) rarely.",
    "Cyrillic": "Об этом сообщила «Всемирная торговая организация» (‹ВТО›) вчера.",
    "Greek": "Ο «Οργανισμός Ηνωμένων Εθνών» (‹ΟΗΕ›) συνεδριάζει.",
    "no pack": "Selon l'«Agence nationale de la recherche» (‹ANR›), tout va bien.",
    "blend": "Kepala «Dinas Lingkungan Hidup» (‹DLH›) dan «Dinas Pertanian» (‹Distan›) hadir di sana.",
    "blend, too short to tell": "«Kementerian Pertanian» (‹Kementan›)",
    "blend in small letters": "Layanan untuk «ibu menyusui» (‹busui›) dibuka di desa itu.",
    "atau": "Petugas «Dinas Perhubungan» atau ‹Dishub› sudah tiba di lokasi.",
    "atau, reversed": "Warga yang punya ‹SIM› atau «Surat Izin Mengemudi» boleh ikut.",
    "disingkat": "Ia memimpin «Badan Usaha Milik Desa», disingkat ‹BUMDes›, sejak tahun lalu.",
    "singkatan dari": "‹Posyandu› adalah singkatan dari «pos pelayanan terpadu».",
    "legal form": "Saham PT «Bank Tani Nusantara» (Persero) Tbk (‹BTN›) naik pada hari itu.",
    "repeating digit": "Dana itu dari «Pusat Penelitian dan Pengembangan Kelautan» (‹P3K›) di Bali.",
    "English within Indonesian": "Mereka sudah memakai «machine learning» (‹ML›) untuk itu.",
}

NO_DEFINITIONS = {
    "sentence before": "Rates rose in June. In Denver (JD), few came.",
    "citation": "The rise seemed most marked in the hills (Smith et al., 2004).",
    "cited body": "Cases fell where children drank clean water (CDC 2020).",
    "equation numbers": "Putting line 3 into (3) and then (13) ends the proof.",
    "list markers": "It is valid in (iv) and also in (a) and (b).",
    "arguments": "Let the time step s enter as g (t, s) for all times.",
    "gloss": "Those who worked on many evening nights (women) slept less.",
    "aside": "Take a nap after rising early (or rest).",
    "keyword": "To save the old rows in a new table (SORT), ask first.",
    "formula": "Stir in one half of the Mg(OH)2 and the Al2(SO4)3 slowly.",
    "statistics": "The total (n = 30) rose by a point (P < 0.05).",
    "identifier": "It is a muscle inherited myopathy (MIM: 604321) of adults.",
    "never abbreviated": "She had a pulmonary embolism and went to the intensive care unit.",
    "subject after a comma": "Asked about money, AM said little.",
    "alternatives": "Warga bisa membayar dengan kartu atau tunai di loket.",
    "empty": "",
}


def unmark(marked_text):
    """The text, and the spans of its short and long forms."""
    text, starts, spans = "", {}, {"›": [], "»": []}
    for character in marked_text:
        if character in "‹«":
            starts["›" if character == "‹" else "»"] = len(text)
        elif character in spans:
            spans[character].append((starts[character], len(text)))
        else:
            text += character
    return text, list(zip(spans["›"], spans["»"], strict=True))


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_finds_each_kind_of_definition(kind):
    text, spans = unmark(DEFINITIONS[kind])
    assert pairs(text) == [(text[slice(*short)], text[slice(*long)]) for short, long in spans]
    assert [((d.short_start, d.short_end), (d.long_start, d.long_end)) for d in find(text)] == spans


@pytest.mark.parametrize("kind", NO_DEFINITIONS)
def test_passes_over_what_defines_nothing(kind):
    assert pairs(NO_DEFINITIONS[kind]) == []


def test_decomposed_accents_stay_with_their_letters():
    text = unicodedata.normalize("NFD", "Il sort de l'École normale supérieure (ÉNS) cet été.")
    expected = tuple(unicodedata.normalize("NFD", form) for form in ("ÉNS", "École normale supérieure"))
    assert pairs(text) == [expected]


def test_a_long_form_takes_in_a_definition_that_it_starts_with():
    text = "Levels of tumour necrosis factor (TNF)-related protein (TNFRP) rose."
    assert pairs(text)[1] == ("TNFRP", "tumour necrosis factor (TNF)-related protein")


def test_a_language_without_a_pack_has_brackets_but_no_cues():
    text = "The Deutsche Bahn (DB) runs it. ICE stands for Inter City Express."
    assert [short for short, _ in pairs(text, "en-GB")] == ["DB", "ICE"]
    assert [short for short, _ in pairs(text, "de")] == ["DB"]


def test_a_clean_match_scores_higher_than_a_loose_one():
    clean, loose = find("We gave growth hormone (GH) and measured the peak airway pressure (Ppk) later.")
    assert 0.45 <= loose.score < clean.score <= 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The cat sat on the mat with its kittens.", "en"),
        ("Warga yang tinggal di sana sudah pindah ke kota.", "id"),
        ("Le chat dort sur le tapis depuis ce matin.", "und"),
        ("", "und"),
    ],
)
def test_tells_the_language(text, code):
    assert detect_language(text) == code


def test_explains_where_each_letter_matched():
    text = "We gave dexamethasone (Dex) and serum triiodothyronine (T3) fell."
    first, second = find(text)
    assert marked(first, explain(text, first)) == "[dex]amethasone"
    assert [(match.letter, match.long_at) for match in explain(text, second)] == [("T", 38), ("3", None)]
    with pytest.raises(ValueError, match="not from this text"):
        explain("Another text.", first)


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="must be a str, not bytes"):
        find(b"heart rate (HR)")
    with pytest.raises(AcrosenseError, match="not a language code"):
        find("heart rate (HR)", lang="English!")
    with pytest.raises(AcrosenseError, match="unknown method"):
        find("heart rate (HR)", method="guess")


def test_explain_refuses_offsets_past_the_end():
    with pytest.raises(ValueError, match="not from this text"):
        explain("HR, heart rate", Definition("HR", "heart rate", 0, 2, 4, 4000, 1.0))


def test_a_subclass_of_str_is_a_text():
    text = type("Cell", (str,), {})("The heart rate (HR) rose.")
    assert (detect_language(text), pairs(text)) == ("en", [("HR", "heart rate")])
