/** How an entry reads in its day's note. */

import { oneLine } from '../../core/wording.ts'
import { markdownOf } from '../../document/markdown.ts'
import { inertLines } from '../../document/note.ts'
import { hasPrivateTag } from '../../document/private-marks.ts'
import type { Language } from '../../journal/settings.ts'
import { frontMatterMentions, isTracked, type Mention, mentionsIn } from '../trackers/mentions.ts'
import { trackerLabel, trackerName } from '../trackers/names.ts'
import { type Attachment, type Entry, isPage } from './entry.ts'
import { asPrivate } from './own-words.ts'

/** Where each attachment is, as a link from the note. One that has no place keeps the link that it came with. */
export type LinkTo = (attachment: Attachment) => string | undefined

const PICTURE = /\.(?:jpe?g|png|gif|webp|heic|heif|avif|bmp|tiff?|svg)$/i
const MOOD = { en: 'Mood: ', zh: '心情：' }

function linkText({ name, link }: Attachment, target: string): string {
  const shown = PICTURE.test(target) && link?.embedded !== false
  return `${shown ? '!' : ''}[${link?.caption || (shown ? '' : name.replace(/[[\]\n]/g, ' '))}](${target})`
}

function withLinks({ text, attachments = [] }: Entry, linkTo: LinkTo): string {
  let done = 0
  const pieces = attachments.map((attachment) => {
    const target = linkTo(attachment)
    if (!attachment.link || !target) return ''
    const before = text.slice(done, attachment.link.start)
    done = attachment.link.end
    return before + linkText(attachment, target)
  })
  return pieces.join('') + text.slice(done)
}

/** A code block that is left open would swallow the entries below it, and hide their trackers. */
function withCodeClosed(text: string): string {
  if (!/```|~~~/.test(text)) return text
  const open = markdownOf(`${text}\n\n.`).spans.find(({ kind, to }) => kind === 'code' && to > text.length + 2)
  return open ? `${text}\n${/`{3,}|~{3,}/.exec(text.slice(open.from))?.[0]}` : text
}

const MOST_NAMES = 5000
const names = new Map<string, string>()

/** The tracker that a tag or field names. A diary repeats a few tags many thousand times. */
function nameIn(text: string): string {
  if (names.size > MOST_NAMES) names.clear()
  if (!names.has(text)) names.set(text, mentionsIn(text)[0]?.name ?? '')
  return names.get(text) ?? ''
}

/** A tag as trackers read it: `#good-meal`, or `#[[C++]]` where a plain tag would be cut short. */
function tagText(tag: string): string {
  const joined = oneLine(tag).replaceAll(' ', '-')
  const typed = /^[#@]/.test(joined) ? joined : `#${joined}`
  return nameIn(typed) === trackerName(typed) ? typed : `#[[${oneLine(tag)}]]`
}

/** With its value as it was typed, which only the journal's other values can settle. */
const trackerText = (mention: Mention) =>
  mention.kind === 'field'
    ? `${mention.name}:: ${mention.text?.replace(/^.*?::? */, '')}`
    : (mention.text ?? trackerLabel(mention))

const namedIn = (mentions: Mention[]) => mentions.filter((mention) => isTracked(mention) && !mention.link)

/** The entry's tags, and the trackers of its title and front matter, unless its text mentions them already. */
function trackerLines(entry: Entry): string[] {
  const { title, frontMatter } = entry
  const unread = namedIn([
    ...(title ? mentionsIn(title) : []),
    ...(frontMatter ? frontMatterMentions(frontMatter) : []),
  ])
  const wanted = [...(entry.tags ?? []).filter((tag) => tag.trim()).map(tagText), ...unread.map(trackerText)]
  if (wanted.length === 0) return []
  const mentioned = new Set(namedIn(mentionsIn(entry.text)).map((tracker) => tracker.name))
  const missing = [...new Set(wanted)].filter((text) => !mentioned.has(nameIn(text)))
  const isField = (text: string) => text.includes(':: ')
  return [missing.filter((text) => !isField(text)).join(' '), ...missing.filter(isField)]
}

export function headingOf({ time, title, starred }: Entry): string {
  const words = [time?.slice(0, 5), starred && '★', title && oneLine(title)].filter(Boolean)
  return words.length > 0 ? `### ${words.join(' ')}` : ''
}

/** A marker would split the note, and a hint would hide the words inside it. */
export const harmlessText = (text: string): string => inertLines(text).replaceAll('<!-- hint:', '&lt;!-- hint:')

/** In a diary app, a tag is on the whole entry wherever it was typed. */
export const isPrivate = (entry: Entry) =>
  entry.private ||
  entry.tags?.some((tag) => /private/i.test(tag) && hasPrivateTag(tagText(tag))) ||
  hasPrivateTag(`${entry.title} ${isPage(entry) || entry.format === 'etrace' ? '' : entry.text}`)

export function entryText(entry: Entry, language: Language, linkTo: LinkTo): string {
  const loose = (entry.attachments ?? []).flatMap((attachment) => {
    const target = !attachment.link && linkTo(attachment)
    return target ? linkText(attachment, target) : []
  })
  const saysMood = entry.mood && !isPage(entry)
  const footer = [saysMood && MOOD[language] + oneLine(entry.mood?.label ?? ''), ...(entry.details ?? [])]
  const paragraphs = [
    headingOf(entry),
    entry.frontMatter && `\`\`\`yaml\n${entry.frontMatter}\n\`\`\``,
    withCodeClosed(withLinks(entry, linkTo)),
    ...loose,
    [...footer, ...trackerLines(entry)].filter(Boolean).join('\n'),
  ]
  const text = paragraphs.filter(Boolean).join('\n\n')
  return harmlessText(isPrivate(entry) ? asPrivate(text) : text)
}
