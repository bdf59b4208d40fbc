package validate

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
	"github.com/xrash/smetrics"

	"github.com/xmlearn/xmlearn/xmlio"
)

// These limits keep a message to about one line.
const (
	maxValueBytes = 40
	maxNameBytes  = 120 // of a name, namespace or pattern
	maxListItems  = 6

	ellipsis = "…"
)

// truncateText shortens text to at most maxBytes, at a character boundary, and marks the omission.
func truncateText(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	for maxBytes > 0 && !utf8.RuneStart(text[maxBytes]) {
		maxBytes--
	}
	return text[:maxBytes] + ellipsis
}

func quoteValue[T string | []byte](value T) string {
	return strconv.Quote(truncateText(string(value[:min(len(value), maxValueBytes+1)]), maxValueBytes))
}

// formatName truncates a name or a pattern, and quotes it if it has unprintable characters.
func formatName(text string) string {
	text = truncateText(text, maxNameBytes)
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func formatQName(name xmlio.QName) string {
	if name.Prefix == "" {
		return truncateText(name.Local, maxNameBytes)
	}
	return truncateText(name.Prefix, maxNameBytes) + ":" + truncateText(name.Local, maxNameBytes)
}

func (c *Checker) formatCurrentTag() string { return c.formatStartTag(c.getCurrentFrame()) }

func (c *Checker) formatStartTag(e *element) string {
	return "<" + formatQName(c.getQName(e.name)) + ">"
}

func (c *Checker) formatEndTag(e *element) string {
	return "</" + formatQName(c.getQName(e.name)) + ">"
}

// formatList formats items as "a, b or c", or as "a, b or 7 others".
func formatList[T any](items []T, conjunction string, formatItem func(T) string) string {
	labels := make([]string, 0, maxListItems)
	for i, item := range items {
		if i == maxListItems-1 && len(items) > maxListItems {
			labels = append(labels, fmt.Sprint(len(items)-i, " others"))
			break
		}
		labels = append(labels, formatItem(item))
	}
	return english.WordSeries(labels, conjunction)
}

func formatOccurrences(count int, label string) string {
	switch count {
	case 1:
		return label + " once"
	case 2:
		return label + " twice"
	}
	return fmt.Sprint(label, " ", count, " times")
}

// formatSuggestion returns both parts of a message that suggests a name, shown as label, in place of
// actual. If the local names are equal, it shows the namespaces instead.
func formatSuggestion(found string, actual, suggested xmlio.Name, label string) (_, expected string) {
	if actual.Local != suggested.Local {
		return found, "perhaps " + label
	}
	return found + " " + formatNamespace(actual.Space), "it " + formatNamespace(suggested.Space)
}

func formatNamespace(namespace string) string {
	if namespace == "" {
		return "in no namespace"
	}
	return "in the namespace " + formatName(namespace)
}

// maxEditDistance allows two typos: a substitution or a transposition costs a deletion and an insertion.
const maxEditDistance = 4

// findNearest returns the index of the first candidate with the least edit distance from word, or
// notFound if none is a likely misspelling. It ignores case, and allows fewer edits in short words.
func findNearest[T any](word string, candidates []T, getText func(T) string) int {
	if len(word) > maxNameBytes {
		return notFound
	}
	lowercase := strings.ToLower(word)
	bestIndex, bestDistance := notFound, maxEditDistance+1
	for i, candidate := range candidates {
		other := getText(candidate)
		limit := min(bestDistance-1, (len(word)+len(other))/3)
		if other == word {
			return i
		}
		if max(len(word)-len(other), len(other)-len(word)) > limit {
			continue
		}
		if distance := smetrics.WagnerFischer(lowercase, strings.ToLower(other), 1, 1, 2); distance <= limit {
			bestIndex, bestDistance = i, distance
		}
	}
	return bestIndex
}
