package corpus

import (
	"slices"
	"testing"
)

func TestWhiteSpaceIsRecordedOnlyInStandaloneDocuments(t *testing.T) {
	result := mustRead(t, 1,
		FromString("1.xml", `<?xml version="1.0" standalone="yes"?><r><before> <k/></before><after><k/> </after><alone> </alone></r>`),
		FromString("2.xml", `<r> <k/> </r>`),
		FromString("3.xml", `<?xml version="1.0" standalone="no"?><r> <k/> </r>`),
	)
	var actual []string
	for usage := range result.PrefixUsages {
		if usage.Kind == StandaloneWhitespace {
			actual = append(actual, usage.Local)
		}
	}
	slices.Sort(actual)
	if expected := []string{"after", "alone", "before"}; !slices.Equal(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}
