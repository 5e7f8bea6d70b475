import pytest

import tilewise as tw
from tilewise.lexicons.wordlist import read_words
from tilewise.storage.writing import write_chunks


@pytest.mark.parametrize(
    ("name", "answers", "guesses"),
    [("nyt", 14855, 14855), ("classic", 2309, 14855), ("original", 2315, 12972)],
)
def test_shipped_lexicons(name, answers, guesses):
    lexicon = tw.start(name).lexicon
    assert (len(lexicon.answers), len(lexicon.guesses)) == (answers, guesses)
    assert lexicon.weighted == (name == "nyt")


@pytest.mark.parametrize(
    "content",
    [
        "crane\nwords\ncafés",
        "\ufeffCRANE\r\n\r\nWords \r\nCAFE\u0301S\r\n",
        "crane\rwords\rcafés\r",
        "crane\nwords\ncafés\n".encode("utf-16"),
        "crane\nwords\ncafés\n".encode("utf-16-be"),
        "crane\nwords\ncafés\n".encode("cp1252"),
        "crane, words,\ncafés",
        "crane words cafés",
        "crane\u2028words\x0ccafés",
        "cra\xadne\u200e\nwords\xa0\ncafés",
        "```\ncrane\nwords\ncafés\n```",
        '```json\n["crane", "words", "cafés"]\n```',
        "Words\n=====\ncrane\nwords\n-----\ncafés",
        "Mine:\ncrane\nwords\ncafés",
        "Valid Guess Words\ncrane\nwords\ncafés",
        "\tcrane\nwords\ncafés",
        "0\ncrane\nwords\ncafés",
        ",0\n4,crane\n7,words\n9,cafés",
        ",word\n4,crane\n7,words\n9,cafés",
        '"","x"\n"1","crane"\n"2","words"\n"3","cafés"',
        '{"version": 2, "words": ["crane", "words", "cafés"]}',
        '{"0": "crane", "1": "words", "2": "cafés"}',
        '[{"word": "crane"}, {"word": "words"}, {"word": "cafés"}]',
        "crane # a bird\nwords\ncafés",
        "0,crane\n1,words\n2,cafés",
        "Answer\ncrane\nAnswer\nwords\ncafés",
        "word,country\ncrane,uk\nwords,us\ncafés,fr",
        'word,note\ncrane,"a bird, or\nwader"\nwords\ncafés',
        '["crane", "words", "cafés"]',
        '"crane"\n"words"\n"cafés"\n',
        "# mine\nMy own words\n\nWord\ncrane\nwords\ncrane\ncafés\n",
        "Exported list;;\n;;\nid;Answer;note\n1;crane;a bird\n2;words;\n3;cafés;x\n",
    ],
)
def test_plain_lists_as_people_save_them(file, content):
    assert read_words(file(content)) == {"crane": 1, "words": 1, "cafés": 1}


@pytest.mark.parametrize(
    "content",
    [
        "guess,0.5\nslate,1500",
        "guess,0.5\nslate,1500\nTotal,1500.5",
        "guess 0.5\nslate  1.5e3",
        "guess 0,5\nslate 1500",
        "guess\t50%\nslate\t1 500",
        "sep=;\nword;weight\nguess;0,5\nslate;1.500",
        'Title\nFrequency,Word\n0.5,guess\n"1,500",slate',
        "words,count\nguess,.5\nslate,1500,\n",
        '{"guess": 0.5, "slate": 1500}',
        ",0\nguess,0.5\nslate,1500",
        ",count\nguess,0.5\nslate,1500",
        "0,1\nguess,0.5\nslate,1500",
        ",0,1\n0,guess,0.5\n1,slate,1500",
        ",word,weight\n0,guess,0.5\n1,slate,1500",
        ",word,weight\n,guess,0.5\n,slate,1500",
        "guess,0.5\nslate,1500\nsum,1500.5",
        '[["guess", 0.5], ["slate", 1500]]',
        '{"meta": {"language": "en"}, "words": [{"word": "guess", "length": 5, "frequency": 0.5},'
        '{"Note": [], "frequency": 1500, "word": "slate"}]}',
        '{"word": "guess", "count": 0.5}\n{"word": "slate", "count": 1500}',
        '{"guess": {"weight": 0.5}, "slate": {"weight": 1500}}',
        '{"version": 2, "words": {"guess": 0.5, "slate": 1500}}',
        '{"word": {"0": "guess", "1": "slate"}, "weight": {"0": 0.5, "1": 1500}}',
        "guess=0.5\nslate=1500",
        "guess:0,5\nslate:1500",
        "guess - 0.5\nslate - 1500",
        "| word | word count |\n|---|--:|\n| guess | 0.5 |\n| slate | 1500 |",
        "word,weight\nguess,0.5\nword,weight\nslate,1500",
    ],
)
def test_weighted_lists_as_people_save_them(file, content):
    assert read_words(file(content)) == {"guess": 0.5, "slate": 1500}


def test_json_has_no_header_and_no_thousands(file):
    assert "words" in read_words(file('["words", "aback", "abase", "abate", "abbey", "abbot"]'))
    assert read_words(file('{"crane": 1.125, "slate": 2}')) == {"crane": 1.125, "slate": 2}


@pytest.mark.parametrize(
    "words", ["1+2=3 2*2=4 9-1=8", "1234 5678", "м'ята книга кошка", "पानी नानी"]
)
def test_other_alphabets(file, words):
    assert list(read_words(file(words.replace(" ", "\n")))) == words.split()


def test_words_heads_a_sorted_list_but_is_a_word_elsewhere(file, caplog):
    assert "words" not in read_words(file("words\naback\nabase\nabate\nabbey\nabbot"))
    assert "line 1: 'words' is taken for a header" in caplog.text
    assert "words" in read_words(file("words\ncrane\nabase\nabate\nabbey\nabbot"))
    assert "line 1: 'words' is taken for a word" in caplog.text


def test_total_is_a_word_where_it_is_no_sum_row(file):
    assert "total" in read_words(file("crane,1\nslate,1\ntotal,3"))
    assert "total" in read_words(file("crane,1\ntotal,2\nslate,1"))
    assert "total" in read_words(file('{"crane": 1, "slate": 1, "total": 2}'))


def test_words_is_a_word_among_the_keys_of_json(file):
    text = '{"words": {"count": 2}, "crane": {"count": 5}}'
    assert read_words(file(text)) == {"words": 2, "crane": 5}


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1254", "kaşık kazak kitap"),
        ("cp1251", "кошка мышка книга"),
        ("cp1253", "λόγος νύχτα πόρτα"),
        ("cp1255", "שולחן תלמיד משפחה"),
    ],
)
def test_a_list_in_a_code_page(file, encoding, words):
    assert list(read_words(file(words.replace(" ", "\n").encode(encoding)))) == words.split()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no words"),
        ("word,weight\n", "has no words"),
        ("crane\n\nslates\ntrace", "line 3: 'slates' has 6 letters"),
        ("cranes\nslate\ntrace", "line 1: 'cranes' has 6 letters"),
        ("crane\nsl4te\ntrace", "line 2: 'sl4te' has '4'"),
        ("crane\nslat.\ntrace", r"line 2: 'slat.' has '\.'"),
        ("crâne\nslate".encode("mac_roman"), "line 1: 'cr‰ne' has '‰'"),
        ("ice age,3\nslate,1\ntrace,2", "line 1: 'ice age' is not a word"),
        ("crane,lots\nslate,1", "line 1: 'lots' is not a number"),
        ("crane,1 2\nslate,1", "line 1: '1 2' is not a number"),
        ("crane;1.500\nslate;900", "line 1: .* decimal or thousands. Write 1.5000 or 1500"),
        ("12 crane\n7 slate", "line 1: is '12' a weight"),
        ("word,priority\ncrane,1", "line 1: is 'priority' a weight"),
        ("crane slate\ntrace\nabout", "line 1: is this a title"),
        ('word,note\ncrane,"a bird\nslate,a rock', "line 2: a quote is not closed"),
        ('word,note\ncrane,"a bird\nslate,"a rock"', "line 2: a quote is not closed"),
        ('{"crane": 1, "crane": 2}', "'crane' stands twice"),
        ("crane,1\nslate,lots", "line 2: 'lots' is not a number"),
        ("crane,1\nslate,nan", "line 2: 'nan' is not a number"),
        ("crane,1\nslate", "line 2: the number is missing"),
        ("crane,1\nslate,-1", "line 2: .* not negative"),
        ("crane,1\nCRANE,2", "line 2: .* another weight"),
        ("crane,0,5\nslate,0,2", "line 1: 3 cells"),
        ("crane;1,500\nslate;2", "line 1: .* decimal or thousands"),
        ("crane;0.5\nslate;0,5", "line 2: .* another decimal point"),
        ("word,rank\ncrane,1", "line 1: is 'rank' a weight"),
        ("crane,1\nslate,1\ntotal,2", "line 3: is 'total' a word, or the sum"),
        ("CRANE,1\nSLATE,1\nTOTAL,2", "line 3: is 'TOTAL' a word, or the sum"),
        ("cat,1\ncot,1\nsum,2", "line 3: is 'sum' a word, or the sum"),
        (",rank\ncrane,5\nslate,3", "line 1: is 'rank' a weight"),
        (",5\ncrane,3\nslate,2", "line 1: the number is missing"),
        ('{"answers": ["crane"], "guesses": ["slate"]}', "holds 2 lists"),
        ('[{"name": "crane"}]', "item 1: no field is named word, among 'name'"),
        ('[{"word": "crane"}, "slate"]', "item 2: .* another form"),
        ('["cart", true]', "item 2: .* not a word"),
        ("[]", "has no words"),
        ("{}", "has no words"),
        ("crane,0\nslate,0", "every weight is zero"),
        ('["crane", ["slate"]]', "item 2"),
        ('["crane",\n', "line 2: broken JSON"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "Save it as UTF-8"),
        ("abcdefghijkl", "2 to 11 letters"),
    ],
)
def test_broken_lists_name_the_cause(file, content, cause):
    with pytest.raises(tw.FileError, match=cause):
        read_words(file(content))


def test_which_guesses_go_with_a_users_answers(file):
    english = tw.start("classic").lexicon.answers[:9]
    mostly = file("\n".join([*english, "zzzzz"]))
    assert len(tw.start(answers=mostly).lexicon.guesses) == 14856
    assert len(tw.start(answers=mostly, guesses="answers").lexicon.guesses) == 10
    assert len(tw.start(answers=file("\n".join([*english[1:], "zzzzz"]))).lexicon.guesses) == 9


def test_a_users_guesses(file):
    guesses = file("crane\nslate\nzzzzz")
    assert len(tw.start("classic", guesses=guesses).lexicon.guesses) == 2310
    assert tw.start(guesses=guesses).lexicon.answers == ("crane", "slate")
    assert tw.start(answers="all", guesses=guesses).remaining == 3
    with pytest.raises(tw.TilewiseError, match="3 letters, unlike the answers"):
        tw.start(guesses=file("cat\ncot"))


def test_a_word_without_weight_is_only_a_guess(file):
    lexicon = tw.start(answers=file("cat,3\ncot,1\ncut,0")).lexicon
    assert (lexicon.answers, lexicon.guesses) == (("cat", "cot"), ("cat", "cot", "cut"))


def test_too_many_letters():
    with pytest.raises(tw.TilewiseError, match="limit is 255"):
        tw.Lexicon([chr(0x4E00 + i) * 2 for i in range(256)])


def test_a_failed_write_leaves_the_old_file(file):
    def lines():
        yield "half"
        raise KeyboardInterrupt

    path = file("old")
    with pytest.raises(KeyboardInterrupt):
        write_chunks(path, lines())
    assert [other.read_text() for other in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "text",
    [
        "'crane', 'slate'",
        "crane: 1\nslate: 1",
        "crane.\nslate.",
        "1. crane\n2. slate",
        "- crane\n- slate",
        "“crane”\n“slate”",
        "`crane`\n`slate`",
    ],
)
def test_the_marks_of_a_list_are_no_letters(file, text):
    assert read_words(file(text)) == {"crane": 1, "slate": 1}


@pytest.mark.parametrize(
    "text",
    [
        "cigar,0\nrebut,1\nsissy,2\nhumph,3",
        '{"cigar": 0, "rebut": 1, "sissy": 2, "humph": 3}',
        "\n".join(f"{letter}at {n}" for n, letter in enumerate("bcefhmoprs", 1)),
    ],
)
def test_an_index_is_not_taken_for_weights(file, text):
    with pytest.raises(tw.FileError, match="the numbers count up"):
        read_words(file(text))


def test_a_few_rising_numbers_are_weights(file):
    assert read_words(file("cat,1\ncot,2\ncut,3")) == {"cat": 1, "cot": 2, "cut": 3}


def test_ignored_numbers_are_pointed_out(file, caplog):
    assert read_words(file("word,popularity,note\ncat,9,pet\ncot,1,bed")) == {"cat": 1, "cot": 1}
    assert "the numbers under 'popularity' are ignored" in caplog.text
