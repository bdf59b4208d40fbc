package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// entityPath is the Path of a change in the general entities, which belong to no element.
const entityPath = "DTD"

// compareEntities returns the changes in the general entities of two DTDs, at most one of each code.
func compareEntities(before, after *schema.Schema) (changes []Change) {
	if !before.NamespaceUnaware || !after.NamespaceUnaware {
		return nil
	}
	removed, redefined := findEntityDifferences(before.Entities, after.Entities)
	added, _ := findEntityDifferences(after.Entities, before.Entities)
	addChange := func(references []string, predicate string, change Change) {
		if len(references) == 0 {
			return
		}
		description := references[0] + " is "
		if len(references) > 1 {
			description = fmt.Sprintf("%d entities, such as %s, are ", len(references), references[0])
		}
		change.Path, change.Message = entityPath, description+predicate
		changes = append(changes, change)
	}
	addChange(removed, "no longer declared", Change{Code: codeEntityRemoved, Breaking: true})
	addChange(added, "now declared", Change{Code: codeEntityAdded, Widening: true})
	addChange(redefined, "defined differently", Change{Code: codeEntityChanged, Breaking: true, Widening: true, Undecided: true})
	return changes
}

// findEntityDifferences returns references to the entities that are not in other, and to those that it
// defines differently. System identifiers have no effect on validation, and are not compared.
func findEntityDifferences(entities, other []xmlio.EntityDeclaration) (missing, redefined []string) {
	for _, e := range entities {
		index, found := slices.BinarySearchFunc(other, e.Name, func(candidate xmlio.EntityDeclaration, name string) int {
			return strings.Compare(candidate.Name, name)
		})
		if !found {
			missing = append(missing, "&"+e.Name+";")
		} else if o := other[index]; o.Text != e.Text || o.External != e.External || (o.Notation == "") != (e.Notation == "") {
			redefined = append(redefined, "&"+e.Name+";")
		}
	}
	return missing, redefined
}

// formatEntities returns a line of canonical text for each entity of a side, if both are DTDs.
func (r *Result) formatEntities(side Side) string {
	if !r.grammars[side.other()].original.NamespaceUnaware {
		return ""
	}
	var text strings.Builder
	for _, e := range r.grammars[side].original.Entities {
		definition := strconv.Quote(e.Text)
		if e.Notation != "" {
			definition = "unparsed"
		} else if e.External {
			definition = "external"
		}
		fmt.Fprintf(&text, "entity &%s; %s\n", e.Name, definition)
	}
	return text.String()
}
