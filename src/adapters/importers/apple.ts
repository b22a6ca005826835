/** One page of an Apple Journal export. */
import { posix } from 'node:path'
import { DomUtils, parseDocument } from 'htmlparser2'
import { dateField, findDate, narrowed } from '../../features/imports/dates.ts'
import { type Attachment, excerpt } from '../../features/imports/entry.ts'
import type { Harvest } from './harvest.ts'
import { decodedLink } from './links.ts'
import { isTooDeep, markdownConverter } from './markup.ts'
import { besideFile, type SourceFile, type Tree, Unreadable } from './source.ts'

type Element = ReturnType<typeof DomUtils.findAll>[number]

const bodyOf = markdownConverter(['title', '.pageHeader', '.title', '.reflectionPrompt', '.gridItem'])

const hasClass = (name: string) => (element: Element) => (element.attribs.class ?? '').split(/\s+/).includes(name)
const wordsIn = (node: Element['children'][number]) =>
  DomUtils.textContent(node)
    .replace(/[ \t\n]+/g, ' ')
    .trim()

function parsePage(html: string) {
  if (isTooDeep(html)) throw new Unreadable('its HTML is nested too deeply; save it as Markdown or text')
  const page = parseDocument(html)
  const all = (name: string, within = page.children) => DomUtils.findAll(hasClass(name), within)
  const cards = all('assetType_stateOfMind')
  const moods = all('gridItemOverlayHeader', cards)
  // A mood's picture is the app's own icon.
  const icons = DomUtils.findAll(() => true, cards)
  const sources = DomUtils.findAll((each) => each.name !== 'script' && !icons.includes(each), page.children)
  const captions = all('gridItem').flatMap(({ children }) =>
    children.filter((each) => !moods.some((mood) => mood === each)),
  )
  return {
    texts: (name: string) => all(name).map(wordsIn).filter(Boolean),
    links: new Set(sources.flatMap(({ attribs }) => attribs.src || [])),
    mood: moods.map(wordsIn).filter(Boolean).join(', '),
    captions: captions.map(wordsIn).filter(Boolean),
  }
}

export const isApplePage = (html: string): boolean => /class\s?=\s?["']?page(?:Header|Container)/i.test(html)

export function readApplePage(file: SourceFile, html: string, tree: Tree, harvest: Harvest): void {
  const { mood, captions, links, texts } = parsePage(html)
  const header = texts('pageHeader').join(' ')
  // The name can be a day off, so it counts only where the header does not say.
  const named = findDate(posix.basename(file.path))
  const headed = dateField(header)
  const date = headed ? narrowed(headed, (day) => day === named?.day) : named
  if (!date) {
    harvest.skip(file.label, `no date in its header ${excerpt(header)}; put one in its name, as YYYY-MM-DD`)
    return
  }
  const attachments = [...links].flatMap((link): Attachment | [] => {
    const path = decodedLink(link)
    return path ? { name: posix.basename(path), content: tree.at(besideFile(file, path)) } : []
  })
  harvest.add({
    format: 'apple-journal',
    source: file.label,
    date,
    title: texts('title').join(' ') || undefined,
    text: [...texts('reflectionPrompt').map((prompt) => `> ${prompt}`), bodyOf(html)].filter(Boolean).join('\n\n'),
    details: captions.map((text) => `Attached: ${text}`),
    mood: mood ? { label: mood } : undefined,
    attachments,
  })
}
