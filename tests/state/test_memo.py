from groundedcache.domain.memo import forget_texts, text_memo


def test_a_memo_holds_only_short_texts_and_only_until_they_are_forgotten():
    read = []

    @text_memo(8, longest=4)
    def length(text, more=()):
        read.append(text)
        return len(text)

    for _ in range(2):
        assert [length("four"), length("longer"), length("ab", ("c", "de"))] == [4, 6, 2]
    assert read == ["four", "longer", "ab", "longer", "ab"]
    forget_texts()
    length("four")
    assert read[-1] == "four"
