package evidence

import (
	"fmt"
	"maps"
	"slices"
)

// MergeApart merges evidence from separate runs, in which the same file name may denote different
// documents. Since evidence identifies documents by name, a name that is already in use gets a
// suffix, as in "export.xml (2)". This renaming modifies others.
func (e *Evidence) MergeApart(others ...*Evidence) {
	if len(others) == 0 {
		return
	}
	usedNames := e.collectFileNames()
	for _, other := range others {
		oldNames, newNames := other.collectFileNames(), map[string]string{}
		for _, oldName := range slices.Sorted(maps.Keys(oldNames)) {
			newName := oldName
			for suffix := 2; usedNames[newName] || newName != oldName && oldNames[newName]; suffix++ {
				newName = fmt.Sprintf("%s (%d)", oldName, suffix)
			}
			usedNames[newName], newNames[oldName] = true, newName
		}
		other.updateSupports(func(s Support) Support {
			s.Locations = slices.Clone(s.Locations)
			for i, location := range s.Locations {
				s.Locations[i].Document = &Document{newNames[location.File], location.Start}
			}
			// A suffix can change the order of names, and Support.Plus requires sorted locations.
			slices.SortFunc(s.Locations, func(a, b Location) int { return a.Compare(*b.Document) })
			return s
		})
		e.Merge(other)
	}
}

// collectFileNames returns the set of file names in all locations of e.
func (e *Evidence) collectFileNames() map[string]bool {
	names := map[string]bool{}
	e.updateSupports(func(s Support) Support {
		for _, location := range s.Locations {
			names[location.File] = true
		}
		return s
	})
	return names
}

// updateSupports replaces every support s in e with update(s).
func (e *Evidence) updateSupports(update func(Support) Support) {
	updateMapValues(e.Elements, update)
	for field, stats := range e.Fields {
		stats.Seen, stats.Multiple = update(stats.Seen), update(stats.Multiple)
		e.Fields[field] = stats
	}
	for _, context := range e.Contexts {
		context.Support, context.Nil, context.Mixed = update(context.Support), update(context.Nil), update(context.Mixed)
		updateMapValues(context.Children.Sample, update)
		context.Text.updateSupports(update)
		for _, attribute := range context.Attributes {
			attribute.Absent = update(attribute.Absent)
			attribute.updateSupports(update)
		}
	}
}

func (v *ValueStats) updateSupports(update func(Support) Support) {
	v.Seen = update(v.Seen)
	for form, support := range v.Forms {
		v.Forms[form] = update(support)
	}
	updateMapValues(v.DistinctValues.Members, update)
	updateMapValues(v.Masks.Members, update)
}

func updateMapValues[K comparable](supports map[K]Support, update func(Support) Support) {
	for key, support := range supports {
		supports[key] = update(support)
	}
}
