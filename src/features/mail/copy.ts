/** Finds the copy of our own mail in a reply. We know what we sent, so no mark of a mail program is relied on. */

export const QUOTED = /^\s*>[>\s]*/

const ADDED_LINK = /<(?:mailto|https?):[^\s<>]{1,400}>/g

/** Wrapping, list numbers and Markdown marks do not survive a mail program; the letters do. */
const letters = (text: string): string => text.replace(ADDED_LINK, '').replace(/\P{L}+/gu, '')

/** So many letters in a row are not ours by chance. */
const SHORTEST_COPY = 16
/** How many lines may be typed into the middle of one of ours that was wrapped. */
const INTERRUPTION = 20

const unspaced = (text: string) => text.replace(/[^\S\n]+/g, '').replace(/^>+/gm, '')

/** Whether a line without letters is one of the sent lines, or the end of one that was wrapped. */
function isSentMarks(sentLines: string, line: string, lineBefore: string): boolean {
  const marks = unspaced(line)
  const lead = unspaced(lineBefore).slice(-SHORTEST_COPY / 2)
  return marks !== '' && (sentLines.includes(`\n${marks}\n`) || (lead !== '' && sentLines.includes(lead + marks)))
}

/** What follows the first `count` letters of a line, and the punctuation that ends them. */
function afterLetters(line: string, count: number): string {
  const head = new RegExp(`^(?:\\P{L}*\\p{L}){${count}}[.?!"”)。？！」）]*\\s*`, 'u')
  return line.replace(ADDED_LINK, '').replace(head, '')
}

/** For each line of ours, what was typed after it on the same line, which is mostly nothing. */
export function findCopy(lines: string[], sentText: string): Map<number, string> {
  const sent = letters(sentText)
  const edges = [0]
  for (const line of sentText.split('\n')) if (letters(line)) edges.push((edges.at(-1) ?? 0) + letters(line).length)
  const worded = lines.flatMap((line, at) => (letters(line) ? { at, text: letters(line), line } : []))
  const copy = new Map<number, string>()
  let reached = 0

  /** Whether the lines from `index` on go on as the sent text does from `start`, far enough to be no coincidence. */
  function tells(index: number, start: number): boolean {
    let [end, wholeTo] = [start, start]
    for (let next = worded[index]; next && sent.startsWith(next.text, end); next = worded[++index]) {
      end += next.text.length
      if (edges.includes(end)) wholeTo = end
      if (wholeTo - start >= SHORTEST_COPY) return true
    }
    return start === reached && reached > 0 && wholeTo > start
  }

  worded.forEach(({ at, text, line }, index) => {
    const ahead = [reached, ...edges.filter((edge) => edge > reached), ...edges.filter((edge) => edge < reached)]
    const starts = ahead.filter((start) => sent.startsWith(text, start))
    const resumes = (start: number) =>
      text.length >= SHORTEST_COPY &&
      worded.slice(index + 1, index + INTERRUPTION).some((later) => sent.startsWith(later.text, start + text.length))
    const excerpt = QUOTED.test(line) && text.length >= SHORTEST_COPY ? sent.indexOf(text) : -1
    const start =
      starts.find((place) => tells(index, place)) ??
      starts.find((place) => resumes(place) || (QUOTED.test(line) && edges.includes(place + text.length))) ??
      excerpt
    if (start >= 0) {
      copy.set(at, '')
      reached = start + text.length
      return
    }
    const end = edges.find((edge) => edge > reached) ?? reached
    const isInCopy = reached > 0 || QUOTED.test(line)
    if (isInCopy && end - reached >= SHORTEST_COPY / 2 && text.startsWith(sent.slice(reached, end))) {
      copy.set(at, afterLetters(line, end - reached))
      reached = end
    }
  })

  const sentLines = unspaced(`\n${sentText}\n`)
  let [before, next] = [-1, 0]
  lines.forEach((line, at) => {
    if (worded[next]?.at === at) before = worded[next++]?.at ?? -1
    else if (copy.has(before) || copy.has(worded[next]?.at ?? -1)) {
      const isEmptyQuote = QUOTED.test(line) && unspaced(line) === ''
      if (isEmptyQuote || isSentMarks(sentLines, line, copy.has(before) ? (lines[before] ?? '') : '')) copy.set(at, '')
    }
  })
  return copy
}
