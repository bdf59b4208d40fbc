package chars

// The states of a DFA that accepts the UTF-8 encodings of XML's characters.
//
// A state is a bit offset. The word transitions[c] holds, at each state's offset, its successor on
// c, so a step is one shift and has no branch to mispredict. The last state has only four bits,
// which is enough for its two successors.
const (
	rejected   = 6 * iota
	atBoundary // between characters
	needOne    // continuation bytes remaining
	needTwo
	needThree
	afterE0 // must not be overlong
	afterED // must not be a surrogate
	afterF0 // must not be overlong
	afterF4 // must not exceed U+10FFFF
	afterEF // must not be U+FFFE or U+FFFF
	afterEFBF

	stateMask = 63
)

var transitions = func() (table [256]uint64) {
	for _, edge := range []struct{ from, low, high, to uint64 }{
		{atBoundary, '\t', '\n', atBoundary},
		{atBoundary, '\r', '\r', atBoundary},
		{atBoundary, ' ', 0x7F, atBoundary},
		{atBoundary, 0xC2, 0xDF, needOne},
		{atBoundary, 0xE0, 0xE0, afterE0},
		{atBoundary, 0xE1, 0xEC, needTwo},
		{atBoundary, 0xED, 0xED, afterED},
		{atBoundary, 0xEE, 0xEE, needTwo},
		{atBoundary, 0xEF, 0xEF, afterEF},
		{atBoundary, 0xF0, 0xF0, afterF0},
		{atBoundary, 0xF1, 0xF3, needThree},
		{atBoundary, 0xF4, 0xF4, afterF4},
		{needOne, 0x80, 0xBF, atBoundary},
		{needTwo, 0x80, 0xBF, needOne},
		{needThree, 0x80, 0xBF, needTwo},
		{afterE0, 0xA0, 0xBF, needOne},
		{afterED, 0x80, 0x9F, needOne},
		{afterF0, 0x90, 0xBF, needTwo},
		{afterF4, 0x80, 0x8F, needTwo},
		{afterEF, 0x80, 0xBE, needOne},
		{afterEF, 0xBF, 0xBF, afterEFBF},
		{afterEFBF, 0x80, 0xBD, atBoundary},
	} {
		for c := edge.low; c <= edge.high; c++ {
			table[c] |= edge.to << edge.from
		}
	}
	return table
}()

func stepByte(state uint64, c byte) uint64 { return transitions[c] >> (state & stateMask) }

// stepFourBytes is unrolled by hand because the compiler does not unroll loops.
func stepFourBytes(state uint64, text []byte) uint64 {
	return stepByte(stepByte(stepByte(stepByte(state, text[0]), text[1]), text[2]), text[3])
}

const blockSize = 32

// skipASCIIBlocks returns the length of the leading blocks of text that contain only printable
// ASCII, tabs and line feeds.
func skipASCIIBlocks(text []byte) int {
	// Adding one of these sets the high bit of the ASCII bytes at or above a threshold.
	const fromTab, pastLF, fromSpace = (0x80 - '\t') * lowBits, (0x80 - '\n' - 1) * lowBits, (0x80 - ' ') * lowBits
	match := func(word uint64) uint64 { return ((word + fromTab) ^ (word + pastLF) ^ (word + fromSpace)) &^ word }
	rest := text
	for len(rest) > blockSize && match(loadWord(rest, 0))&match(loadWord(rest, 8))&match(loadWord(rest, 16))&match(loadWord(rest, 24))&highBits == highBits {
		rest = rest[blockSize:]
	}
	return len(text) - len(rest)
}

// SkipValid returns the length of the longest prefix of text that consists of complete UTF-8
// encodings of characters that XML allows.
func SkipValid(text []byte) int {
	validLength, state := 0, uint64(atBoundary)
	for i := 0; state != rejected; i += blockSize {
		if state == atBoundary {
			i += skipASCIIBlocks(text[i:])
			validLength = i
		}
		if i+blockSize > len(text) {
			break
		}
		block := (*[blockSize]byte)(text[i:])
		for j := 0; j < blockSize; j += 16 {
			state = stepFourBytes(stepFourBytes(state, block[j:j+4]), block[j+4:j+8])
			state = stepFourBytes(stepFourBytes(state, block[j+8:j+12]), block[j+12:j+16])
		}
		state &= stateMask
	}
	// Find the exact end of the valid text, one byte at a time.
	state = atBoundary
	for i := validLength; i < len(text) && state != rejected; i++ {
		if state = stepByte(state, text[i]) & stateMask; state == atBoundary {
			validLength = i + 1
		}
	}
	return validLength
}
