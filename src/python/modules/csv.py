"""csv, in Excel's dialect and the usual changes to it."""

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE = range(4)


class Error(Exception):
    pass


class _Dialect:
    def __init__(
        self,
        dialect="excel",
        *,
        delimiter=",",
        quotechar='"',
        quoting=QUOTE_MINIMAL,
        lineterminator="\r\n",
        skipinitialspace=False,
        **others,
    ):
        if others or dialect != "excel":
            _unsupported(f"csv with {', '.join(others) or 'another dialect'}")
        if not isinstance(delimiter, str) or len(delimiter) != 1:
            raise TypeError('"delimiter" must be a 1-character string')
        self.delimiter = delimiter
        self.quotechar = quotechar
        self.quoting = quoting if quotechar else QUOTE_NONE
        self.lineterminator = lineterminator
        self.skipinitialspace = skipinitialspace


class reader:
    def __init__(self, lines, /, *dialect, **changes):
        self._lines = iter(lines)
        self.dialect = _Dialect(*dialect, **changes)
        self._quote = None if self.dialect.quoting == QUOTE_NONE else self.dialect.quotechar
        self.line_num = 0

    def __iter__(self):
        return self

    def _next_line(self, *at_end):
        line = next(self._lines, *at_end)
        if isinstance(line, str):
            self.line_num += 1
        elif line not in at_end:
            kind = type(line).__name__
            raise Error(f"iterator should return strings, not {kind} (the file should be opened in text mode)")
        return line

    def _quoted(self, rest):
        """The text as far as the closing quote, which may be on a later line, and what follows that."""
        pieces = []
        while rest is not None:
            piece, closing, rest = rest.partition(self._quote)
            pieces.append(piece)
            if not closing:
                rest = self._next_line(None)
            elif rest.startswith(closing):
                pieces.append(closing)
                rest = rest[1:]
            else:
                break
        return "".join(pieces), rest or ""

    def __next__(self):
        rest = self._next_line()
        row = []
        more = rest.rstrip("\r\n")
        while more:
            if self.dialect.skipinitialspace:
                rest = rest.lstrip(" ")
            is_quoted = rest[:1] == self._quote
            start, rest = self._quoted(rest[1:]) if is_quoted else ("", rest)
            field, more, rest = rest.partition(self.dialect.delimiter)
            field = field if more else field.rstrip("\r\n")
            if "\n" in field or "\r" in field:
                advice = "do you need to open the file in universal-newline mode?"
                raise Error(f"new-line character seen in unquoted field - {advice}")
            is_number = self.dialect.quoting == QUOTE_NONNUMERIC and field and not is_quoted
            row.append(float(field) if is_number else start + field)
        return row


class writer:
    def __init__(self, file, /, *dialect, **changes):
        if not hasattr(file, "write"):
            raise TypeError('argument 1 must have a "write" method')
        self._file = file
        self.dialect = _Dialect(*dialect, **changes)

    def _field(self, value):
        dialect, quote = self.dialect, self.dialect.quotechar
        text = "" if value is None else str(value)
        is_awkward = any([mark in text for mark in dialect.delimiter + (quote or "") + dialect.lineterminator])
        if is_awkward and dialect.quoting == QUOTE_NONE:
            raise Error("need to escape, but no escapechar set")
        is_word = dialect.quoting == QUOTE_NONNUMERIC and not isinstance(value, (int, float))
        if is_awkward or is_word or dialect.quoting == QUOTE_ALL:
            return quote + text.replace(quote, quote * 2) + quote
        return text

    def writerow(self, row):
        try:
            values = iter(row)
        except TypeError:
            raise Error(f"iterable expected, not {type(row).__name__}") from None
        fields = [self._field(value) for value in values]
        # Unquoted, this would be read back as a row with no fields.
        if fields == [""]:
            if self.dialect.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields = [self.dialect.quotechar * 2]
        return self._file.write(self.dialect.delimiter.join(fields) + self.dialect.lineterminator)

    def writerows(self, rows):
        for row in rows:
            self.writerow(row)


class DictReader:
    def __init__(self, f, fieldnames=None, restkey=None, restval=None, *dialect, **changes):
        self.reader = reader(f, *dialect, **changes)
        self._names = fieldnames
        self.restkey = restkey
        self.restval = restval

    @property
    def line_num(self):
        return self.reader.line_num

    @property
    def fieldnames(self):
        if self._names is None:
            self._names = next(self.reader, None)
        return self._names

    @fieldnames.setter
    def fieldnames(self, names):
        self._names = names

    def __iter__(self):
        return self

    def __next__(self):
        names = self.fieldnames
        while not (row := next(self.reader)):
            pass
        record = dict(zip(names, row + [self.restval] * (len(names) - len(row))))
        if len(row) > len(names):
            record[self.restkey] = row[len(names) :]
        return record


class DictWriter:
    def __init__(self, f, fieldnames, restval="", extrasaction="raise", *dialect, **changes):
        self.writer = writer(f, *dialect, **changes)
        self.fieldnames = fieldnames
        self.restval = restval
        self.extrasaction = extrasaction

    def writeheader(self):
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict):
        extras = [repr(name) for name in rowdict.keys() if name not in self.fieldnames]
        if extras and self.extrasaction == "raise":
            raise ValueError(f"dict contains fields not in fieldnames: {', '.join(extras)}")
        return self.writer.writerow([rowdict.get(name, self.restval) for name in self.fieldnames])

    def writerows(self, rowdicts):
        for rowdict in rowdicts:
            self.writerow(rowdict)
