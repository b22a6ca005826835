import fc from 'fast-check'
import { expect, test } from 'vitest'
import { htmlText } from '../../src/adapters/mail/html-text.ts'
import { answersOf } from '../../src/features/mail/answers.ts'
import { letterOf } from '../../src/features/mail/letter.ts'
import { typedLines } from '../../src/features/mail/quoting.ts'

const [Q1, Q2] = ['Q-20260302-1', 'Q-20260302-2']
const mail = {
  date: '2026-03-02',
  kind: 'questions',
  question_ids: [Q1, Q2],
  decision_ids: [],
  text: `Two things are unclear to me.

1. [${Q1}] What made the afternoon slow?
   - Either "tired", or "bored".
   - You wrote:
     > #work was slow

2. [${Q2}] Was the evening walk a rest?
   Either "calm", or "restless".`,
}
const letter = letterOf(mail, 'en', '20260302-0123456789abcdef0123', 'agent@example.org')
const quoted = letter.text.replace(/^/gm, '> ')

const read = (reply, listed = mail) =>
  Object.fromEntries(
    answersOf(typedLines(reply, 'agent@example.org', letter.text), listed).map(({ question_id, text }) => [
      question_id,
      text,
    ]),
  )

const GMAIL = 'On Mon, Mar 2, 2026 at 9:00 AM etrace <\nagent@example.org> wrote:\n'
const OUTLOOK = `${'_'.repeat(32)}\nFrom: etrace <agent@example.org>\nSent: Monday, March 2, 2026 9:00 AM\nTo: me\nSubject: ${letter.subject}\n`
const QQ = `------------------ 原始邮件 ------------------\n发件人: "etrace" <agent@example.org>;\n发送时间: 2026年3月2日(星期一) 上午9:00\n主题: ${letter.subject}\n`
const OUTLOOK_HTML = `<hr><div id="divRplyFwdMsg"><b>From:</b> etrace &lt;agent@example.org&gt;<br><b>Sent:</b> Monday<br><b>Subject:</b> ${letter.subject}</div>`

const outlook = ([from, sent, to, subject], sender = 'etrace <agent@example.org>') =>
  `${from} ${sender}\n${sent} 2. 3. 2026 09:00\n${to} Me <me@example.org>\n${subject} ${letter.subject}\n\n${letter.text}`

const STYLES = {
  Gmail: `${GMAIL}\n${quoted}`,
  'Gmail in Chinese': `etrace <agent@example.org> 于2026年3月2日周一 09:00写道：\n\n${quoted}`,
  'Gmail in German': `Am Mo., 2. März 2026 um 09:00 Uhr schrieb etrace <agent@example.org>:\n\n${quoted}`,
  'Apple Mail': `Sent from my iPhone\n\n> On 2 Mar 2026, at 09:00, etrace <agent@example.org> wrote:\n> \n${quoted}`,
  Outlook: `Get Outlook for iOS<https://example.org/app>\n${OUTLOOK}\n${letter.text}`,
  'Outlook, classic': `-----Original Message-----\n${OUTLOOK.slice(33)}\n${letter.text}`,
  'QQ Mail': `发自我的iPhone\n\n${QQ}\n${letter.text}`,
  'QQ Mail with entities': `${QQ}\n${letter.text}`
    .replaceAll('>', '&gt;')
    .replace(/(?<=[-:件 ]) (?=[原\- ])/g, '&nbsp;'),
  'An undated attribution': `On Monday, etrace <agent@example.org> wrote:\n${quoted}`,
  'Gmail as HTML': htmlText(
    `<div class="gmail_quote"><div>On Mon, Mar 2, 2026 etrace &lt;agent@example.org&gt; wrote:<br></div><blockquote>${letter.html}</blockquote></div>`,
  ),
  'Outlook as HTML': htmlText(OUTLOOK_HTML + letter.html),
  'Outlook in Danish': outlook(['Fra:', 'Sendt:', 'Til:', 'Emne:']),
  'Outlook in French': `-----Message d'origine-----\n${outlook(['De\u00a0:', 'Envoyé\u00a0:', 'À\u00a0:', 'Objet\u00a0:'])}`,
  'Outlook in Korean': outlook(['보낸 사람:', '보낸 날짜:', '받는 사람:', '제목:'], 'etrace'),
  'Outlook in Hebrew': outlook(['\u200f*מאת:*', '*נשלח:*', '*אל:*', '*נושא:*'], 'agent@example.org'),
  'Outlook with a name from the address book': `\n${outlook(['От:', 'Отправлено:', 'Кому:', 'Тема:'], 'Дневник')}`,
  'Outlook, wrapped': outlook(['Od:', 'Wysłano:', 'Do:', 'Temat:']).replace(/(.{40,60}) /g, '$1\n'),
  'Outlook with a further header': outlook(['Van:', 'Verzonden:', 'Aan:', 'Onderwerp:']).replace(
    ')\n',
    ')\nUrgentie: Hoog\n',
  ),
  'Outlook, to oneself': outlook(['Från:', 'Skickat:', 'Till:', 'Ämne:']).replace('me@', 'agent@'),
  'Outlook, in paragraphs': outlook(['Kimden:', 'Gönderildi:', 'Kime:', 'Konu:']).replaceAll('\n', '\n\n'),
  Thunderbird: `Am 02.03.26 um 09:00 schrieb etrace:\n${quoted}`,
  'Gmail in Finnish': `ma 2. maalisk. 2026 klo 9.00 etrace (agent@example.org)\nkirjoitti:\n\n${quoted}`,
  'No preface': letter.text,
}
const ANSWERS = `[${Q2}] calm\nand slow\n\n[${Q1}] tired`
const EXPECTED = { [Q1]: `[${Q1}] tired`, [Q2]: `[${Q2}] calm\nand slow` }

test.each(Object.entries(STYLES))('%s: answers above or below the quote', (_, quote) => {
  expect(read(`${ANSWERS}\n\n${quote}`.replaceAll('\n', '\r\n'))).toEqual(EXPECTED)
  expect(read(`${quote}\n\n${ANSWERS}`)).toEqual(EXPECTED)
  expect(read(`${quote}\n\nShorter, please.`)).toEqual({ null: 'Shorter, please.' })
  expect(read(quote)).toEqual({})
})

test.each(Object.entries(STYLES))('%s: an answer typed under its question', (_, quote) => {
  const inline = quote.replace('"bored".', '"bored".\ntired').replace('"restless".', '"restless".\n4')
  expect(read(inline)).toEqual({ [Q1]: 'tired', [Q2]: '4' })
})

test.each(Object.entries(STYLES))('%s: their own quotation, and words that are also ours, stay', (_, quote) => {
  const own =
    'She said:\n> You never rest.\n>\n> 42\n\nI wrote to agent@example.org about it.\ntired\nthe afternoon slow\nTo'
  expect(read(`${own}\n\n${quote}`)).toEqual({ null: own })
  expect(read(`${quote}\n\n${own}`)).toEqual({ null: own })
  expect(read(quote.replace('"bored".', '$& Bored, mostly.'))).toEqual({ [Q1]: 'Bored, mostly.' })
})

test('a blockquote of their own stays', () => {
  const html = `<blockquote>You never rest.</blockquote><p>True.</p><blockquote>${letter.html}</blockquote>`
  expect(read(htmlText(html))).toEqual({ null: '> You never rest.\n\nTrue.' })
})

test('marks that wrapping leaves on a line of their own are no answer, though a typed number is', () => {
  const copy = letter.text.replace('slow?', 'slow\n?').replace('* * *', '  *   *   *')
  expect(read(`${OUTLOOK}\n${copy}`)).toEqual({})
  expect(read(`${OUTLOOK}\n${copy.replace('was slow\n', '$&2\n')}`)).toEqual({ [Q1]: '2' })
})

test('what is typed under a decision answers no question', () => {
  const reply = `> 1. [${Q1}] Why?\n> 1. [D-20260301-1] Shorter.\n>   > [${Q1}] too long\nI disagree.`
  const lines = typedLines(reply, 'agent@example.org', reply.replace(/^> |I disagree./gm, ''))
  expect(answersOf(lines, { question_ids: [Q1], decision_ids: ['D-20260301-1'] })).toEqual([
    { question_id: null, text: 'I disagree.' },
  ])
})

test('untagged text answers a lone question, and none of several', () => {
  expect(read('tired', { ...mail, question_ids: [Q1] })).toEqual({ [Q1]: 'tired' })
  expect(read(`Hello.\n[${Q1}] a\n[${Q2}] b\n[${Q1}] c`)).toEqual({
    null: 'Hello.',
    [Q1]: `[${Q1}] a\n\n[${Q1}] c`,
    [Q2]: `[${Q2}] b`,
  })
})

test.each([`【${Q2}】平静`, `[${Q2.toLowerCase()}] calm`, `- [${Q2}] calm`, `1、[${Q2}] 平静`])(
  'an id counts as people type it: %s',
  (text) => expect(read(text)).toEqual({ [Q2]: text }),
)

test('numbers stand for questions only where nothing else is numbered', () => {
  expect(read('2. calm\n1、累了\n1.5 hours of it')).toEqual({ [Q2]: '2. calm', [Q1]: '1、累了\n1.5 hours of it' })
  expect(read('2. calm', { ...mail, decision_ids: ['D-20260301-1'] })).toEqual({ null: '2. calm' })
  expect(read(`[${Q1}] because\n2. of the rain`)).toEqual({ [Q1]: `[${Q1}] because\n2. of the rain` })
})

test.each([
  'first\n--\nsecond',
  'Sent from my iPhone on the bus',
  'From: Anna\nSent: Monday\nSubject: lunch\n\nCome at noon.',
  '上午\n——\n下午',
  'From: what I can tell, it was the rain.',
  'On 12 March my sister wrote:\nyou sound tired',
  'I typed &nbsp; and &gt; myself.',
  'Sent from my desk, where I have been since six, this reply is late.',
  'above\n____________________________\nbelow',
])('the words %j are not taken for a quote or a signature', (text) => expect(read(text)).toEqual({ null: text }))

test('what stands below the mark of a signature is kept', () => {
  expect(read('Fine.\n-- \nP.S. Not really.')).toEqual({ null: 'Fine.\n--\nP.S. Not really.' })
})

test('HTML keeps its words, lines, list numbers and emoji as they were', () => {
  const html = `<style>p{}</style><h1>Not  loud</h1><ol><li>a &amp; b</li><li><a href="https://example.org">c</a></li></ol><div>${'long '.repeat(40)}<img alt="🙂"></div>`
  expect(htmlText(html)).toBe(`Not loud\n\n1. a & b\n2. c\n${'long '.repeat(40)}🙂`)
})

test('the HTML of a letter holds its text as text', () => {
  const { html } = letterOf({ ...mail, text: '### <b>\n\n<img src=x onerror="y"> & more' }, 'en', 't', 'a@b')
  expect(html).not.toMatch(/<b>|<img/)
  expect(htmlText(html)).toContain('<b>\n\n<img src=x onerror="y"> & more')
})

test('whatever is typed around a quote is kept, once', () => {
  const openings = ['', '  ', '1. ', '- ', '-- ', 'On ', 'From ', '# ', `[${Q1}] `, `[${Q2}]`, '[Q-', '在']
  const lines = fc.array(fc.tuple(fc.constantFrom(...openings), fc.constantFrom('', ':', ' 12', '\n', '\n--')), {
    maxLength: 6,
  })
  const typed = (parts, word) => parts.map(([start, end], at) => `${start}${word}${at}x${end}`).join('\n')
  fc.assert(
    fc.property(
      lines,
      fc.constantFrom(...Object.values(STYLES)),
      fc.constantFrom('\n', '\n\n'),
      lines,
      (above, quote, gap, below) => {
        const reply = [typed(above, 'above'), quote, typed(below, 'below')].join(gap)
        const marks = (text) => (text.match(/(?:above|below)\dx/g) ?? []).sort()
        expect(marks(Object.values(read(reply)).join('\n'))).toEqual(marks(reply))
      },
    ),
    { seed: 10, numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
  )
})

test('however tangled the HTML of a reply, its words come out once and in order', () => {
  const names = ['p', 'div', 'blockquote', 'pre', 'ol', 'ul', 'li', 'table', 'tr', 'td', 'b', 'br', 'hr']
  const tags = names.flatMap((name) => [`<${name}>`, `</${name}>`])
  const piece = fc.constantFrom(...tags, '<ol start="x">', '<img alt>', '<!-- -->', '&nbsp;', '&', '< ', '\r\n', ' ')
  const holds = (gaps) => {
    const words = gaps.map((_, at) => `word${at}x`)
    const html = gaps.map((gap, at) => gap.join('') + words[at]).join('')
    expect(htmlText(html).match(/word\d+x/g) ?? []).toEqual(words)
  }
  fc.assert(fc.property(fc.array(fc.array(piece, { maxLength: 4 })), holds), { seed: 10, numRuns: 300 })
})
