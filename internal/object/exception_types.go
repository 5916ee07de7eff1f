package object

// DeclareException makes a native exception class. Any further bases must derive from BaseException.
func DeclareException(name string, base *Type, more ...*Type) *Type {
	c := DeclareSubtype(name, base, Subclassable)
	for _, other := range more {
		own := 0
		for !other.IsSubtype(c.MRO[own]) {
			own++
		}
		c.Bases = append(c.Bases, other)
		c.setMRO(append(c.MRO[:own:own], other.MRO...))
	}
	return c
}

// The builtin exception classes.
var (
	BaseException             = core[Exception]("BaseException", KindException, Subclassable|HasDict)
	ExceptionGroup            = DeclareException("ExceptionGroup", BaseExceptionGroup, ExceptionType)
	BaseExceptionGroup        = DeclareException("BaseExceptionGroup", BaseException)
	GeneratorExit             = DeclareException("GeneratorExit", BaseException)
	KeyboardInterrupt         = DeclareException("KeyboardInterrupt", BaseException)
	SystemExit                = DeclareException("SystemExit", BaseException)
	ExceptionType             = DeclareException("Exception", BaseException)
	ArithmeticError           = DeclareException("ArithmeticError", ExceptionType)
	FloatingPointError        = DeclareException("FloatingPointError", ArithmeticError)
	OverflowError             = DeclareException("OverflowError", ArithmeticError)
	ZeroDivisionError         = DeclareException("ZeroDivisionError", ArithmeticError)
	AssertionError            = DeclareException("AssertionError", ExceptionType)
	AttributeError            = DeclareException("AttributeError", ExceptionType)
	BufferError               = DeclareException("BufferError", ExceptionType)
	EOFError                  = DeclareException("EOFError", ExceptionType)
	ImportError               = DeclareException("ImportError", ExceptionType)
	ModuleNotFoundError       = DeclareException("ModuleNotFoundError", ImportError)
	LookupError               = DeclareException("LookupError", ExceptionType)
	IndexError                = DeclareException("IndexError", LookupError)
	KeyError                  = DeclareException("KeyError", LookupError)
	MemoryError               = DeclareException("MemoryError", ExceptionType)
	NameError                 = DeclareException("NameError", ExceptionType)
	UnboundLocalError         = DeclareException("UnboundLocalError", NameError)
	OSError                   = DeclareException("OSError", ExceptionType)
	BlockingIOError           = DeclareException("BlockingIOError", OSError)
	ChildProcessError         = DeclareException("ChildProcessError", OSError)
	ConnectionError           = DeclareException("ConnectionError", OSError)
	BrokenPipeError           = DeclareException("BrokenPipeError", ConnectionError)
	ConnectionAbortedError    = DeclareException("ConnectionAbortedError", ConnectionError)
	ConnectionRefusedError    = DeclareException("ConnectionRefusedError", ConnectionError)
	ConnectionResetError      = DeclareException("ConnectionResetError", ConnectionError)
	FileExistsError           = DeclareException("FileExistsError", OSError)
	FileNotFoundError         = DeclareException("FileNotFoundError", OSError)
	InterruptedError          = DeclareException("InterruptedError", OSError)
	IsADirectoryError         = DeclareException("IsADirectoryError", OSError)
	NotADirectoryError        = DeclareException("NotADirectoryError", OSError)
	PermissionError           = DeclareException("PermissionError", OSError)
	ProcessLookupError        = DeclareException("ProcessLookupError", OSError)
	TimeoutError              = DeclareException("TimeoutError", OSError)
	ReferenceError            = DeclareException("ReferenceError", ExceptionType)
	RuntimeError              = DeclareException("RuntimeError", ExceptionType)
	NotImplementedError       = DeclareException("NotImplementedError", RuntimeError)
	PythonFinalizationError   = DeclareException("PythonFinalizationError", RuntimeError)
	RecursionError            = DeclareException("RecursionError", RuntimeError)
	StopAsyncIteration        = DeclareException("StopAsyncIteration", ExceptionType)
	StopIteration             = DeclareException("StopIteration", ExceptionType)
	SyntaxError               = DeclareException("SyntaxError", ExceptionType)
	IndentationError          = DeclareException("IndentationError", SyntaxError)
	TabError                  = DeclareException("TabError", IndentationError)
	SystemError               = DeclareException("SystemError", ExceptionType)
	TypeError                 = DeclareException("TypeError", ExceptionType)
	ValueError                = DeclareException("ValueError", ExceptionType)
	UnicodeError              = DeclareException("UnicodeError", ValueError)
	UnicodeDecodeError        = DeclareException("UnicodeDecodeError", UnicodeError)
	UnicodeEncodeError        = DeclareException("UnicodeEncodeError", UnicodeError)
	UnicodeTranslateError     = DeclareException("UnicodeTranslateError", UnicodeError)
	Warning                   = DeclareException("Warning", ExceptionType)
	BytesWarning              = DeclareException("BytesWarning", Warning)
	DeprecationWarning        = DeclareException("DeprecationWarning", Warning)
	EncodingWarning           = DeclareException("EncodingWarning", Warning)
	FutureWarning             = DeclareException("FutureWarning", Warning)
	ImportWarning             = DeclareException("ImportWarning", Warning)
	PendingDeprecationWarning = DeclareException("PendingDeprecationWarning", Warning)
	ResourceWarning           = DeclareException("ResourceWarning", Warning)
	RuntimeWarning            = DeclareException("RuntimeWarning", Warning)
	SyntaxWarning             = DeclareException("SyntaxWarning", Warning)
	UnicodeWarning            = DeclareException("UnicodeWarning", Warning)
	UserWarning               = DeclareException("UserWarning", Warning)
)

// ExceptionTypes lists the builtin exception classes.
func ExceptionTypes() []*Type {
	return []*Type{
		BaseException, ExceptionGroup, BaseExceptionGroup, GeneratorExit, KeyboardInterrupt,
		SystemExit, ExceptionType, ArithmeticError, FloatingPointError, OverflowError,
		ZeroDivisionError, AssertionError, AttributeError, BufferError, EOFError,
		ImportError, ModuleNotFoundError, LookupError, IndexError, KeyError,
		MemoryError, NameError, UnboundLocalError, OSError, BlockingIOError,
		ChildProcessError, ConnectionError, BrokenPipeError, ConnectionAbortedError, ConnectionRefusedError,
		ConnectionResetError, FileExistsError, FileNotFoundError, InterruptedError, IsADirectoryError,
		NotADirectoryError, PermissionError, ProcessLookupError, TimeoutError, ReferenceError,
		RuntimeError, NotImplementedError, PythonFinalizationError, RecursionError, StopAsyncIteration,
		StopIteration, SyntaxError, IndentationError, TabError, SystemError,
		TypeError, ValueError, UnicodeError, UnicodeDecodeError, UnicodeEncodeError,
		UnicodeTranslateError, Warning, BytesWarning, DeprecationWarning, EncodingWarning,
		FutureWarning, ImportWarning, PendingDeprecationWarning, ResourceWarning, RuntimeWarning,
		SyntaxWarning, UnicodeWarning, UserWarning,
	}
}
