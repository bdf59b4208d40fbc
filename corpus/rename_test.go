package corpus

import "testing"

func TestRenamedDocumentsAreStillCountedOnce(t *testing.T) {
	const first, second = "<r><a/><b/></r>", "<r><a/></r>"
	result := mustRead(t, 1, FromString("x", "<other/>"))
	result.MergeApart(mustRead(t, 1, FromString("x", first), FromString("x (1)", second)))
	expected := mustRead(t, 1, FromString("x", "<other/>"), FromString("x (2)", first), FromString("x (1)", second))
	expectEqual(t, "evidence", expected, result)
}
