package driver

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A writer writes the results of one request as JSON. prejudge's parser accepts trailing commas, so
// every item is written with one.
type writer struct {
	request *reader
	text    strings.Builder
	// numbering is set while writing a table, in which a pointer is written as an id.
	numbering *numbering
}

func (w *writer) add(value reflect.Value) {
	switch {
	case value.Kind() == reflect.Slice:
		w.text.WriteByte('[')
		for index := 0; index < value.Len(); index++ {
			w.add(value.Index(index))
		}
		w.text.WriteByte(']')
	case value.Kind() == reflect.String:
		w.writeString(value.String())
	case value.Kind() == reflect.Uint8:
		w.writeString(string(rune(value.Uint())))
	case value.Kind() == reflect.Ptr && w.numbering != nil:
		w.text.WriteString(strconv.Itoa(w.numbering.idOf(value)))
	case value.Kind() == reflect.Ptr:
		w.writeTable(value)
	case value.CanInt():
		w.text.WriteString(strconv.FormatInt(value.Int(), 10))
	case value.CanUint():
		w.text.WriteString(strconv.FormatUint(value.Uint(), 10))
	case value.CanFloat():
		digits := strconv.FormatFloat(value.Float(), 'e', -1, value.Type().Bits())
		w.text.WriteString(strings.Replace(strings.TrimPrefix(digits, "+"), "Inf", "Infinity", 1))
	default:
		w.text.WriteString(strconv.FormatBool(value.Bool()))
	}
	w.text.WriteByte(',')
}

func (w *writer) writeString(text string) {
	w.text.WriteByte('"')
	for _, symbol := range []byte(text) {
		if symbol < ' ' || symbol == '"' || symbol == '\\' {
			fmt.Fprintf(&w.text, `\u%04x`, symbol)
		} else {
			w.text.WriteByte(symbol)
		}
	}
	w.text.WriteByte('"')
}

func (w *writer) writeTable(root reflect.Value) {
	if root.IsNil() {
		w.text.WriteString("null")
		return
	}
	key, fields := kindOfNode(root.Type())
	w.numbering = &numbering{givenIds: map[uintptr]int{}, ids: map[uintptr]int{}}
	for id, node := range w.request.nodes {
		w.numbering.givenIds[node.Pointer()] = id
	}
	fmt.Fprintf(&w.text, `{"$%s":[`, key)
	w.add(root)
	for next := 0; next < len(w.numbering.reached); next++ {
		node := w.numbering.reached[next]
		w.text.WriteByte('[')
		w.add(node)
		for _, field := range fields {
			w.add(node.Elem().FieldByIndex(field))
		}
		w.text.WriteString("],")
	}
	w.text.WriteString("]}")
	w.numbering = nil
}

// A numbering assigns ids to nodes. A node from the input keeps its id.
type numbering struct {
	givenIds, ids map[uintptr]int
	reached       []reflect.Value
}

func (n *numbering) idOf(node reflect.Value) int {
	if node.IsNil() {
		return noNode
	}
	id, isKnown := n.ids[node.Pointer()]
	if !isKnown {
		if id, isKnown = n.givenIds[node.Pointer()]; !isKnown {
			id = len(n.givenIds) + len(n.reached)
		}
		n.ids[node.Pointer()] = id
		n.reached = append(n.reached, node)
	}
	return id
}
