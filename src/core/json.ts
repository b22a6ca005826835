import { messageOf } from './errors.ts'

/** Whether a text goes wrong before its end, and not merely stops early. */
function failsInside(text: string): boolean {
  try {
    JSON.parse(text)
    return false
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1]
    return position ? Number(position) < text.length : !messageOf(error).startsWith('Unexpected end')
  }
}

/** Where parsing stops. Some of V8's messages leave that out, so it is found as the longest start that is sound. */
function faultOffset(text: string, message: string): number {
  const stated = /at position (\d+)/.exec(message)?.[1]
  if (stated) return Number(stated)
  let [sound, broken] = [0, text.length + 1]
  while (broken - sound > 1) {
    const middle = (sound + broken) >> 1
    if (failsInside(text.slice(0, middle))) broken = middle
    else sound = middle
  }
  return sound
}

/** The value, or `line L column C: why`, which never quotes the text. */
export function parseJson(text: string): { value: unknown; problem?: undefined } | { problem: string } {
  try {
    return { value: JSON.parse(text) }
  } catch (error) {
    if (text.trim() === '') return { problem: 'line 1 column 1: the file is empty' }
    const message = messageOf(error)
    const offset = faultOffset(text, message)
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
    const stated = /^(.*?) (?:in |after )?(?:JSON )?at position/.exec(message)?.[1]
    const found = offset < text.length ? `unexpected ${JSON.stringify(text.charAt(offset))}` : 'the text ends too early'
    const why = stated?.replace(/^./, (first) => first.toLowerCase()) ?? found
    return { problem: `line ${lines.length} column ${(lines.at(-1)?.length ?? 0) + 1}: ${why}` }
  }
}
