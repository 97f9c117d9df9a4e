package driver

import (
	"bufio"
	"reflect"
	"strconv"
	"strings"
)

const noNode = -1

// A reader reads one request. prejudge writes compact JSON that fits the types, so the input is not
// validated.
type reader struct {
	input *bufio.Reader
	// nodes holds the request's nodes, by id.
	nodes []reflect.Value
	// letters is a buffer reused for each word.
	letters []byte
}

func (r *reader) peek() byte {
	ahead, err := r.input.Peek(1)
	must(err)
	return ahead[0]
}

func (r *reader) next() byte {
	symbol, err := r.input.ReadByte()
	must(err)
	return symbol
}

// eat skips any comma, then consumes symbol if it comes next. It reports whether it did.
func (r *reader) eat(symbol byte) bool {
	if r.peek() == ',' {
		r.next()
	}
	return r.peek() == symbol && r.next() == symbol
}

// word reads a number or a constant.
func (r *reader) word() string {
	r.eat(',')
	r.letters = r.letters[:0]
	for r.peek() != ',' && r.peek() != ']' {
		r.letters = append(r.letters, r.next())
	}
	return string(r.letters)
}

func (r *reader) integer() int {
	number, err := strconv.Atoi(r.word())
	must(err)
	return number
}

func (r *reader) restOfString() string {
	var text strings.Builder
	for symbol := r.next(); symbol != '"'; symbol = r.next() {
		if symbol == '\\' {
			symbol = r.escape()
		}
		text.WriteByte(symbol)
	}
	return text.String()
}

// escape reads what follows a backslash. prejudge uses `u` escapes only for control codes.
func (r *reader) escape() byte {
	letter := r.next()
	if letter == 'u' {
		code, err := strconv.ParseUint(string([]byte{r.next(), r.next(), r.next(), r.next()}), 16, 8)
		must(err)
		return byte(code)
	}
	if index := strings.IndexByte("ntrbf", letter); index >= 0 {
		return "\n\t\r\b\f"[index]
	}
	return letter
}

func (r *reader) read(kind reflect.Type) reflect.Value {
	value := reflect.New(kind).Elem()
	r.readInto(value, nil)
	return value
}

// readInto reads a value. Within a table, node is the type of its nodes, and a value of that type
// is written as an id.
func (r *reader) readInto(value reflect.Value, node reflect.Type) {
	var err error
	switch {
	case value.Type() == node:
		value.Set(r.link(node))
	case r.eat('['):
		items := reflect.MakeSlice(value.Type(), 0, 0)
		for !r.eat(']') {
			items = reflect.Append(items, reflect.Zero(value.Type().Elem()))
			r.readInto(items.Index(items.Len()-1), node)
		}
		// Spare capacity would let a slice reach past its end unnoticed.
		value.Set(items.Slice3(0, items.Len(), items.Len()))
	case r.eat('{'):
		value.Set(r.restOfTable(value.Type()))
	case r.eat('"'):
		if text := r.restOfString(); value.CanUint() {
			value.SetUint(uint64(text[0]))
		} else {
			value.SetString(text)
		}
	case value.CanInt():
		value.SetInt(int64(r.integer()))
	case value.CanUint():
		var number uint64
		number, err = strconv.ParseUint(r.word(), 10, 64)
		value.SetUint(number)
	case value.CanFloat():
		var number float64
		number, err = strconv.ParseFloat(r.word(), 64)
		value.SetFloat(number)
	default:
		value.SetBool(r.word() == "true")
	}
	must(err)
}

// restOfTable builds the nodes of a table, and returns its root.
func (r *reader) restOfTable(kind reflect.Type) reflect.Value {
	for r.next() != '[' {
	}
	_, fields := kindOfNode(kind)
	root := r.link(kind)
	for r.eat('[') {
		node := r.link(kind).Elem()
		for _, field := range fields {
			r.readInto(node.FieldByIndex(field), kind)
		}
		r.eat(']')
	}
	r.eat(']')
	r.eat('}')
	return root
}

// link reads an id and returns its node, which is blank if its row has not been read yet.
func (r *reader) link(kind reflect.Type) reflect.Value {
	id := r.integer()
	if id == noNode {
		return reflect.Zero(kind)
	}
	for len(r.nodes) <= id {
		r.nodes = append(r.nodes, reflect.New(kind.Elem()))
	}
	return r.nodes[id]
}
