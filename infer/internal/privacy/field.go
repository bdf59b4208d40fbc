package privacy

import (
	"regexp"
	"slices"
	"strings"
)

// A Field is an attribute or the text of an element, with the names around it.
type Field struct {
	Element   string
	Attribute string // "" for the text
	Context
}

// A Context summarizes the attributes and parents of a field's element.
type Context struct {
	// IsMapKey says that the element's name is data, and so may be "password".
	IsMapKey bool

	hasKeyAttribute, hasPersonParent, hasSecretParent bool
}

// AddAttribute records the local name of an attribute of the element.
func (c *Context) AddAttribute(name string) {
	c.hasKeyAttribute = c.hasKeyAttribute || slices.Contains(keyAttributeNames, strings.ToLower(name))
}

// AddParent records the local name of a parent of the element.
func (c *Context) AddParent(name string) {
	c.hasPersonParent = c.hasPersonParent || containsWord(name, personWords)
	c.hasSecretParent = c.hasSecretParent || isSecretName(name)
}

var (
	// classifierWords name a field whose value selects one of a few kinds that the format defines.
	classifierWords = strings.Fields(`action align alignment category class currency direction encoding format kind
		level method mode operation operator phase priority role scope severity stage state status style tier
		type unit visibility`)

	// The remaining lists only veto. The policy does not rely on their being complete.

	// secretSubstrings match anywhere in a name: dbpassword, clientsecret.
	secretSubstrings = strings.Fields(`accesscode apikey credential passcode passphrase passw pwd secret token`)
	secretWords      = strings.Fields(`auth pass pin psk pw`)
	// protectedWords name personal data that is confidential even as a category.
	protectedWords = strings.Fields(`diagnosis disability disease ethnic ethnicity hiv medical patient race religion sexual`)
	// identityWords name a field that identifies a person or an entity.
	identityWords = strings.Fields(`account address alias assignee author by city contact creator customer editor email
		employee family first given host iban last login mail middle nick owner patient person phone recipient sender ssn
		street town value who`)
	// identitySuffixes match at the end of a name: xref, userid.
	identitySuffixes = strings.Fields(`id key mail name pass ref user word`)
	// personWords name an element whose children hold personal data under any name.
	personWords = strings.Fields(`address author contact customer employee name owner patient person recipient sender user`)
	// genericValueNames name the value of a key-value pair, whose key may be "password".
	genericValueNames = strings.Fields(`arg argument content data entry param parameter prop property setting str string text v val var variable`)
	// keyAttributeNames make the text of their element the value of such a pair.
	keyAttributeNames = strings.Fields(`k key n name`)
)

// Name returns the local name of the attribute, or for text that of the element.
func (f Field) Name() string {
	if f.Attribute == "" {
		return f.Element
	}
	return f.Attribute
}

// IsSensitive reports whether the names around f suggest a secret, a person or an identifier.
func (f Field) IsSensitive() bool {
	name := strings.ToLower(f.Name())
	isText := f.Attribute == ""
	switch {
	case f.isSecret() || containsWord(f.Name(), protectedWords) || isText && f.IsMapKey:
		return true
	case f.isClassifier(): // customerType classifies customers and identifies none
		return false
	}
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(strings.TrimSuffix(name, "s"), suffix) }
	return isText && (f.hasKeyAttribute || f.hasPersonParent) || containsWord(f.Name(), identityWords) ||
		containsWord(f.Name(), identitySuffixes) || slices.ContainsFunc(identitySuffixes, hasSuffix) ||
		slices.Contains(genericValueNames, name)
}

func (f Field) isSecret() bool {
	return isSecretName(f.Element) || isSecretName(f.Attribute) || f.Attribute == "" && f.hasSecretParent
}

func isSecretName(name string) bool {
	lower := strings.ToLower(name)
	return containsWord(name, secretWords) || strings.HasSuffix(lower, "auth") || strings.HasSuffix(lower, "pass") ||
		slices.ContainsFunc(secretSubstrings, func(substring string) bool { return strings.Contains(lower, substring) })
}

// isClassifier tests the head noun of the name: orderStatus, StatusCode and units, but not typeOwner.
func (f Field) isClassifier() bool {
	words := splitWords(f.Name())
	if len(words) > 1 && words[len(words)-1] == "code" {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return false
	}
	head := words[len(words)-1]
	return isListed(head, classifierWords) || strings.HasSuffix(head, "type")
}

var wordPattern = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+`)

// splitWords returns the words of a name in lower case: "orderStatus" gives "order" and "status".
func splitWords(name string) []string {
	words := wordPattern.FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

func containsWord(name string, list []string) bool {
	return slices.ContainsFunc(splitWords(name), func(word string) bool { return isListed(word, list) })
}

// isListed reports whether list has word or its singular.
func isListed(word string, list []string) bool {
	return slices.Contains(list, word) || slices.Contains(list, strings.TrimSuffix(word, "s"))
}
