# Python's built-in exceptions.


def _first(values):
    return values[0] if values else None


class BaseException:
    __cause__ = None

    def __new__(cls, *args, **named):
        exception = object.__new__(cls)
        exception.args = args
        return exception

    def __init__(self, *args):
        self.args = args

    def __str__(self):
        if len(self.args) == 1:
            return str(self.args[0])
        return repr(self.args) if self.args else ""

    def __repr__(self):
        return f"{type(self).__name__}({', '.join([repr(arg) for arg in self.args])})"


class SystemExit(BaseException):
    @property
    def code(self):
        return self.args if len(self.args) > 1 else _first(self.args)


class KeyboardInterrupt(BaseException):
    pass


class GeneratorExit(BaseException):
    pass


class Exception(BaseException):
    pass


class ArithmeticError(Exception):
    pass


class ZeroDivisionError(ArithmeticError):
    pass


class OverflowError(ArithmeticError):
    pass


class AssertionError(Exception):
    pass


class AttributeError(Exception):
    pass


class EOFError(Exception):
    pass


class ImportError(Exception):
    pass


class ModuleNotFoundError(ImportError):
    pass


class LookupError(Exception):
    pass


class IndexError(LookupError):
    pass


class KeyError(LookupError):
    def __str__(self):
        return repr(self.args[0]) if len(self.args) == 1 else super().__str__()


class MemoryError(Exception):
    pass


class NameError(Exception):
    pass


class UnboundLocalError(NameError):
    pass


class OSError(Exception):
    def __init__(self, *args):
        self.args = args[:2]
        self.errno, self.strerror = args[:2] if len(args) > 1 else (None, None)
        self.filename = _first(args[2:])

    def __str__(self):
        if self.errno is None:
            return super().__str__()
        where = "" if self.filename is None else f": {self.filename!r}"
        return f"[Errno {self.errno}] {self.strerror}{where}"

    errno = strerror = filename = None


class FileNotFoundError(OSError):
    pass


class FileExistsError(OSError):
    pass


class IsADirectoryError(OSError):
    pass


class NotADirectoryError(OSError):
    pass


class ConnectionError(OSError):
    pass


class TimeoutError(OSError):
    pass


class PermissionError(OSError):
    pass


class RuntimeError(Exception):
    pass


class NotImplementedError(RuntimeError):
    pass


class RecursionError(RuntimeError):
    pass


class StopIteration(Exception):
    @property
    def value(self):
        return _first(self.args)


class SyntaxError(Exception):
    pass


class IndentationError(SyntaxError):
    pass


class TypeError(Exception):
    pass


class ValueError(Exception):
    pass


class UnicodeError(ValueError):
    pass


class UnicodeDecodeError(UnicodeError):
    pass


class Warning(Exception):
    pass


class UserWarning(Warning):
    pass


class DeprecationWarning(Warning):
    pass


IOError = EnvironmentError = OSError
