package privacy

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
)

//go:embed lexicon.txt
var lexiconText string

// loadLexicon returns the set of format keywords, in lower case.
var loadLexicon = sync.OnceValue(func() map[string]bool {
	keywords := map[string]bool{}
	for line := range strings.Lines(lexiconText) {
		if !strings.HasPrefix(line, "#") {
			for keyword := range strings.FieldsSeq(line) {
				keywords[keyword] = true
			}
		}
	}
	return keywords
})

var (
	compoundPattern = regexp.MustCompile(`^[A-Za-z]+(?:[-_ ][A-Za-z]+){0,2}$`)
	operatorPattern = regexp.MustCompile(`^(?:[-+*/%&|^~<>=!?]|[<>=!]=|<<|>>|<>|&&|\|\|)$`)
)

// minCompoundWordLength keeps initials and unit symbols from combining into arbitrary strings.
const minCompoundWordLength = 2

// isInLexicon reports whether value is a format keyword in any letter case, a compound of such
// keywords ("read-only", "notFound", "In Progress"), or an operator.
func isInLexicon(value string) bool {
	lexicon := loadLexicon()
	if lexicon[strings.ToLower(value)] || operatorPattern.MatchString(value) {
		return true
	}
	return compoundPattern.MatchString(value) &&
		allSatisfy(splitWords(value), func(word string) bool { return len(word) >= minCompoundWordLength && lexicon[word] })
}

// codeLists test for ISO 4217 currencies, ISO 3166 countries and ISO 639-1 languages. Three-letter
// language codes are excluded, since about half of all three-letter words are among them.
var codeLists = []struct {
	syntax  *regexp.Regexp
	isValid func(code string) bool
}{
	{regexp.MustCompile(`^[A-Z]{3}$`), func(code string) bool {
		_, err := currency.ParseISO(code)
		return err == nil
	}},
	{regexp.MustCompile(`^[A-Z]{2}$`), func(code string) bool {
		region, err := language.ParseRegion(code)
		return err == nil && region.IsCountry()
	}},
	{regexp.MustCompile(`^[a-z]{2}(?:[-_][A-Z]{2})?$`), func(code string) bool {
		_, err := language.Parse(code)
		return err == nil
	}},
}

// isCodeList reports whether one public code list has all the values.
func isCodeList(values []string) bool {
	for _, list := range codeLists {
		if allSatisfy(values, list.syntax.MatchString) && allSatisfy(values, list.isValid) {
			return true
		}
	}
	return false
}

// keywordPattern matches up to four words, as in "not_found", "In Progress", "x86-64" and
// "text/html". It excludes what addresses, host names and long numbers need.
// It is compiled on first use, since its Unicode classes would slow down every start.
var keywordPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^` + keywordPart + `(?:[-_ /+](?:` + keywordPart + `|[0-9]{1,3})){0,3}$`)
})

const (
	keywordPart     = `\p{L}+(?:[0-9]{1,3}[a-z]{0,2})?`
	maxKeywordBytes = 32
)

func isKeywordLike(value string) bool {
	return len(value) <= maxKeywordBytes && keywordPattern().MatchString(value)
}

// booleanPairs are the spellings of false and true that xs:boolean lacks, each in byte order.
var booleanPairs = [][]string{{"no", "yes"}, {"off", "on"}, {"NO", "YES"}, {"OFF", "ON"}, {"FALSE", "TRUE"}, {"False", "True"}, {"No", "Yes"}}

// FindBooleanPair returns the pair, such as "no" and "yes", that contains all the values, or nil.
func FindBooleanPair(values []string) []string {
	for _, pair := range booleanPairs {
		if allSatisfy(values, func(value string) bool { return slices.Contains(pair, value) }) {
			return pair
		}
	}
	return nil
}
