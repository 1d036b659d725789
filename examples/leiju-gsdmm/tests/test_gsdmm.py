from leiju.testing import MethodConformance


class TestGsdmm(MethodConformance):
    method = "gsdmm"

    def test_finds_the_three_themes(self):
        labels = self.run(self.texts).labels
        assert [len(set(labels[start : start + 16])) for start in (0, 16, 32)] == [1, 1, 1]
        assert len(set(labels)) == 3
