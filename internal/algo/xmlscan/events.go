package xmlscan

import "strconv"

// A Kind is a kind of event. Each has one of expat's handlers, and Event.Args are that handler's arguments,
// less the base URI.
type Kind uint8

// The kinds of event. Other is text that no handler but the default one wants.
const (
	StartElement Kind = iota
	EndElement
	Text
	Instruction
	Comment
	StartCDATA
	EndCDATA
	StartNamespace
	EndNamespace
	XMLDecl
	StartDoctype
	EndDoctype
	ElementDecl
	AttlistDecl
	EntityDecl
	NotationDecl
	ExternalEntity
	SkippedEntity
	NotStandalone
	Other
)

// An Event is one thing found. Its strings may be parts of the input.
type Event struct {
	Kind       Kind
	Source     string // what was read, given with one of the events that it caused
	Text       string // an element's name, or character data
	Attributes []Attribute
	Specified  int   // how many of Attributes the tag has; defaults follow them
	Args       []any // for the other kinds: each nil, a string, an int or a *Model
	at         int
}

// An Attribute has its name expanded and its value normalised.
type Attribute struct {
	Name, Value string
	at          int
}

// A Model is what an element may contain, with expat's numbers for its type and its quantifier.
type Model struct {
	Type, Quantifier int
	Name             any
	Children         []*Model
}

// A Code is one of expat's errors.
type Code int

// The errors that a Parser reports, or that its caller may pass to Fail.
const (
	NoMemory            Code = 1
	Syntax              Code = 2
	NoElements          Code = 3
	InvalidToken        Code = 4
	UnclosedToken       Code = 5
	PartialChar         Code = 6
	TagMismatch         Code = 7
	DuplicateAttribute  Code = 8
	JunkAfterRoot       Code = 9
	ParamEntityRef      Code = 10
	UndefinedEntity     Code = 11
	RecursiveEntity     Code = 12
	AsyncEntity         Code = 13
	BadCharRef          Code = 14
	BinaryEntity        Code = 15
	ExternalInAttribute Code = 16
	MisplacedXMLDecl    Code = 17
	UnknownEncoding     Code = 18
	IncorrectEncoding   Code = 19
	UnclosedCDATA       Code = 20
	ExternalHandling    Code = 21
	RefusedStandalone   Code = 22
	AlreadyParsing      Code = 26
	UnboundPrefix       Code = 27
	UndeclaredPrefix    Code = 28
	BadXMLDecl          Code = 30
	BadTextDecl         Code = 31
	BadPublicID         Code = 32
	Aborted             Code = 35
	Finished            Code = 36
	ReservedXML         Code = 38
	ReservedXMLNS       Code = 39
	ReservedURI         Code = 40
	Amplification       Code = 43
)

func (c Code) Error() string { return "XML error " + strconv.Itoa(int(c)) }
