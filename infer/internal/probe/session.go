package probe

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/hints"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/infer/oracle"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An Oracle is a program that decides which documents are valid. Its answers replace the selected
// rules, but only for the names that the seeds have.
type Oracle struct {
	// Seeds are the documents that the evidence is about. They are read again, and held in memory.
	Seeds []corpus.Source
	// Ask is called from many goroutines. See [oracle.Program.Ask].
	Ask func(document []byte) (oracle.Answer, error)
}

// A Result is the result of this stage.
type Result struct {
	Definitions  []*types.Definition
	LearnedCount int // the definitions whose children the oracle determined
	Warnings     []string
}

// Correct returns copies of definitions that agree with the oracle's answers. It leaves the
// definitions that hintSet constrains as they are.
func Correct(ctx context.Context, program *Oracle, selection *rules.SelectedRules, definitions []*types.Definition, hintSet *hints.Set) (*Result, error) {
	seeds, err := readSeeds(ctx, program, selection)
	if err != nil {
		return nil, err
	}
	result := &Result{Definitions: slices.Clone(definitions)}
	var sessions []*oracleSession
	for i, d := range definitions {
		instances := seeds.instances[d.Cluster]
		if instances != nil && d.Label.XSIType.Space != xmlio.XSDNamespace && !hints.IsConstrained(hintSet, d.Nodes[0].Path) {
			result.Definitions[i] = new(*d)
			sessions = append(sessions, &oracleSession{Definition: result.Definitions[i], instances: instances, seeds: seeds, privacy: selection.Privacy})
		}
	}
	ask := func(document []byte) (bool, error) {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		answer, err := program.Ask(document)
		return answer.Accepted, err
	}
	if err := util.ForEachParallel(ctx, len(sessions), func(i int) error { return sessions[i].run(ask) }); err != nil {
		return nil, err
	}
	var unlearned []string
	for _, s := range sessions {
		if !s.hasLearnedChildren {
			unlearned = append(unlearned, s.Label.String())
		}
	}
	if result.LearnedCount = len(sessions) - len(unlearned); unlearned != nil {
		result.Warnings = []string{"the oracle could not be asked about the children of " + strings.Join(slices.Compact(unlearned), ", ") + ", so they are learned from the documents"}
	}
	return result, nil
}

// An oracleSession corrects one definition.
type oracleSession struct {
	*types.Definition // a shallow copy: its slices and maps must be replaced, not modified
	instances         *seedInstances
	seeds             *seedIndex
	privacy           privacy.Policy

	prober             *prober
	hasLearnedChildren bool
}

func (s *oracleSession) run(ask func(document []byte) (bool, error)) error {
	if s.prober = newProber(s.instances.smallest, ask); s.prober == nil {
		return nil
	}
	s.Rules = []*rule.Candidate{{Kind: rule.OracleAnswer, Subject: rule.Literal(s.Label.String()), Trials: s.Total, Override: rule.Imposed}}
	s.probeAttributes()
	if s.hasLearnedChildren = s.HasWildcard() || s.probeChildren(); s.hasLearnedChildren {
		s.probeText()
	}
	return s.prober.err
}

func (s *oracleSession) probeAttributes() {
	p := s.prober
	var attributes []schema.Attribute
	// An attribute that generalization added is probed like any other that the cluster never had.
	for _, own := range s.AttributeRules {
		declared := s.Type.Attributes[slices.IndexFunc(s.Type.Attributes, func(a schema.Attribute) bool { return a.Name == own.Name })]
		if own.Model != nil {
			declared.Required = own.Required.Holds() && !p.accepts(p.withoutAttribute(own.Name))
			declared.Value = s.probeValue(own.Model, declared.Value, s.newAttributeProbe(s.instances.attributes[own.Name]))
		}
		attributes = append(attributes, declared)
	}
	if s.Type.AnyAttributes = s.Type.AnyAttributes || p.accepts(p.withAttribute(attribute{Local: unknownToken})); !s.Type.AnyAttributes {
		for _, example := range s.seeds.attributes {
			if probe := s.newAttributeProbe(example); s.Attributes[example.Name] == nil && probe.accepts(example.value) {
				probe.observed = []string{example.value}
				value := s.probeValue(s.NewFieldModel(example.Name, &corpus.ValueStats{}), schema.SimpleType{}, probe)
				attributes = append(attributes, schema.Attribute{Name: example.Name, Value: value})
			}
		}
	}
	slices.SortFunc(attributes, types.CompareAttributes)
	s.Type.Attributes = attributes
}

func (s *oracleSession) newAttributeProbe(example attribute) valueProbe {
	return valueProbe{example: example.value, accepts: func(value string) bool {
		return s.prober.accepts(s.prober.withAttribute(attribute{example.QName, value}))
	}}
}

// probeValue returns the type that the oracle accepts in field. It returns learned instead of a closed
// set that may be private: the oracle may be looking names up in a database.
func (s *oracleSession) probeValue(fieldModel *values.FieldModel, learned schema.SimpleType, probe valueProbe) schema.SimpleType {
	if fieldModel.Seen.IsObserved() {
		probe.observed = fieldModel.ListTokens()
	}
	result, isClosed := probe.learnType(learned, fieldModel.FindDatatype(), s.seeds.enumerationCandidates)
	if isClosed && !s.privacy.AllowsEnumeration(fieldModel.Field, result.Enumeration) {
		if fieldModel.Seen.IsObserved() && s.privacy.Mode != privacy.NoValues {
			s.Withheld = append(slices.Clip(s.Withheld), fieldModel.Field)
		}
		return learned
	}
	result.OrBlank = !result.AcceptsAll() && (result.OrBlank || values.HasBlanks(fieldModel.ValueStats))
	return result
}

// probeChildren replaces the content model, and reports whether the oracle could be asked.
func (s *oracleSession) probeChildren() bool {
	nodes := maps.Clone(s.seeds.elements)
	own, _ := s.FindChildNodes()
	for _, label := range slices.Backward(slices.SortedFunc(maps.Keys(own), contexts.Label.Compare)) {
		nodes[label.Name] = own[label]
	}
	names := slices.SortedFunc(maps.Keys(nodes), xmlio.Name.Compare)
	subtrees := make([]*element, len(names))
	for i, name := range names {
		instances := s.seeds.instances[nodes[name].Cluster]
		if instances == nil {
			return false
		}
		subtrees[i] = new(*instances.smallest.element)
		subtrees[i].label.Name = name // one xsi:type may occur under several names
	}
	var observed []automata.Word
	for _, instance := range s.instances.all {
		word := make(automata.Word, len(instance.children))
		for i, child := range instance.children {
			index, found := slices.BinarySearchFunc(names, child.label.Name, xmlio.Name.Compare)
			if word[i] = automata.Symbol(index); !found {
				return false
			}
		}
		observed = append(observed, word)
	}
	expr := s.prober.learnChildren(subtrees, observed)
	if expr == nil {
		return false
	}
	used := slices.Sorted(slices.Values(types.ListSymbols(expr)))
	s.ExtraChildren = map[contexts.Label]*contexts.Node{}
	for _, symbol := range used {
		if name := names[symbol]; !contexts.HasChild(s.Context, name) {
			s.ExtraChildren[contexts.Label{Name: name}] = nodes[name]
		}
	}
	s.Type.Content = expr.Substitute(func(symbol automata.Symbol) *automata.Expr {
		return automata.Atom(automata.Symbol(slices.Index(used, symbol)))
	})
	return true
}

func (s *oracleSession) probeText() {
	acceptsText := func(text string) bool { return s.prober.accepts(s.prober.withContent(text, s.prober.children...)) }
	hasText := values.CountNonBlank(&s.Text).IsObserved() || s.Mixed.IsObserved() || s.BlankCDATA
	switch hasChildren := len(types.ListSymbols(s.Type.Content)) > 0; {
	case hasChildren && (hasText || acceptsText(unknownToken)):
		s.Type.Kind, s.Type.Value = schema.Mixed, schema.SimpleType{}
	case hasChildren:
		s.Type.Kind = schema.Elements
	case s.TextModel != nil:
		s.Type.Value = s.probeValue(s.TextModel, s.Type.Value, valueProbe{example: s.instances.text, accepts: acceptsText})
	case acceptsText(unknownToken):
		s.Type.Kind = schema.Simple
	case s.Text.Forms[datatype.FormBlank].IsObserved() || acceptsText(" "):
		s.Type.Kind = schema.Elements
	default:
		s.Type.Kind = schema.Empty
	}
}
