/** A check-in's answers as lines, each in the way that the person writes that tracker. */
import { mentionsIn } from '../trackers/mentions.ts'
import type { Item } from './usual.ts'

export const labelOf = ({ name, spelling }: Item): string => spelling ?? name.replaceAll('-', ' ')

/** A bare number gets the usual unit, unless it is so far from the last one that it may be in another. */
function withUnit({ unit, last }: Item, typed: string): string {
  const number = /^\d+([.,]\d{1,2})?$/.test(typed) ? Number(typed.replace(',', '.')) : undefined
  const isNear = number !== undefined && (!last || (number <= last.value * 8 && number >= last.value / 8))
  return isNear && unit && unit !== 'count' ? typed + unit : typed
}

function mention({ name, kind }: Item, value?: string): string {
  if (kind === 'person') return name
  if (kind === 'field') return `${name}:: ${value}`
  const tag = mentionsIn(`#${name}`)[0]?.name === name ? `#${name}` : `#[[${name}]]`
  return value === undefined ? tag : `${tag}:${value}`
}

/** The amount as it will be written; undefined if it would not be read back whole. */
export function amountFor(item: Item, typed: string): string | undefined {
  const plain = typed.trim()
  return [withUnit(item, plain), plain, plain.replace(/(?<=\d) (?=\D)/g, '')].find((value) => {
    const text = mention(item, value)
    const [read, ...more] = mentionsIn(text)
    return read?.value !== undefined && read.text === text && more.length === 0
  })
}

const closed = ({ isPrivate }: Item, line: string) => (isPrivate ? `${line} #private` : line)

export const amountLine = (item: Item, amount: string): string => closed(item, `- ${mention(item, amount)}`)

export function habitLine(item: Item, done: boolean, amount?: string): string {
  if (item.kind === 'field') return amountLine(item, amount ?? (done ? 'yes' : 'no'))
  const isTask = item.kind === 'task' && amount === undefined
  const text = isTask ? labelOf(item) : mention(item, amount)
  return closed(item, `- [${done ? 'x' : ' '}] ${text}`)
}

/** Whether a name would be read back as a tracker. */
export const isTrackerName = (item: Item): boolean =>
  item.name !== 'private' && mentionsIn(habitLine(item, true)).some(({ name }) => name === item.name)
