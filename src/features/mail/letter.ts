/** The subject and the two bodies of a mail. */
import type { Day } from '../../core/days.ts'
import { escapeMarkup } from '../../core/escape.ts'
import type { Language } from '../../journal/settings.ts'

/** What is to be mailed. */
export interface Outgoing {
  date: Day
  kind: 'questions' | 'report' | 'alert' | 'reminder'
  /** Markdown, with private text already withheld. */
  text: string
  question_ids: string[]
  decision_ids: string[]
  /** What makes two mails the same one, in place of the text. */
  key?: string
}

export interface Letter {
  tag: string
  subject: string
  text: string
  html: string
  messageId: string
}

const WORDS = {
  en: {
    questions: 'Questions about your day',
    quiet: 'Your journal today',
    report: 'What I changed',
    alert: 'A scheduled job keeps failing',
    reminder: 'How was your day?',
    entry:
      'Your reply to this mail becomes the entry, photos and all. To rate the day from 0 to 5, begin with a line like "mood 4".',
    one: 'To answer, just reply to this mail.',
    numbers: 'To answer, reply to this mail and start each answer with the number of its question.',
    ids: 'To answer, reply to this mail and start each answer with the id of its question, brackets included.',
    none: 'To give feedback, just reply to this mail.',
    signed: 'Sent by etrace for your journal. Please keep the subject when you reply.',
  },
  zh: {
    questions: '想问你的几件事',
    quiet: '今天的日记',
    report: '我做了哪些调整',
    alert: '定时任务连续失败',
    reminder: '今天过得怎么样？',
    entry: '直接回复这封邮件，文字和照片就会成为当天的日记。想给心情打分（0 到 5），第一行请写成“心情 4”这样。',
    one: '直接回复这封邮件即可作答。',
    numbers: '回复这封邮件即可作答，每个回答请以问题的序号开头。',
    ids: '回复这封邮件即可作答，每个回答请以问题的编号（连同方括号）开头。',
    none: '有任何反馈，直接回复这封邮件即可。',
    signed: '这封邮件由 etrace 为你的日记发出，回复时请保留主题。',
  },
}

/** The numbers of the items stay text, so that they are still there in a reply's quote. */
function lineHtml(line: string): string {
  const [, mark, rest = ''] = /^ +([->])(?: |$)(.*)/.exec(line) ?? []
  if (mark === '-') return `<div style="margin-left:1.5em">• ${escapeMarkup(rest)}</div>`
  if (mark === '>') return `<div style="margin-left:2.5em;font-style:italic">${escapeMarkup(rest) || '<br>'}</div>`
  return /^\d+\. \[/.test(line)
    ? `<div style="font-weight:600">${escapeMarkup(line)}</div>`
    : `<div>${escapeMarkup(line)}</div>`
}

function htmlOf(text: string, closing: string[], language: Language): string {
  const paragraphs = text.split(/\n{2,}/).map((paragraph) => {
    const heading = /^#{1,6} (.*)$/.exec(paragraph)?.[1]
    if (heading) return `<h3>${escapeMarkup(heading)}</h3>`
    return `<div style="margin:0 0 1em">\n${paragraph.split('\n').map(lineHtml).join('\n')}\n</div>`
  })
  const footer = `<p style="color:#6b7280">${closing.map(escapeMarkup).join('<br>\n')}</p>`
  const body = `<body style="font-family:system-ui,sans-serif;line-height:1.5;max-width:42em">`
  return [`<!doctype html>\n<html lang="${language}">`, body, ...paragraphs, footer, '</body></html>\n'].join('\n')
}

export function letterOf(mail: Outgoing, language: Language, token: string, address: string): Letter {
  const words = WORDS[language]
  const questions = mail.question_ids.length
  const several = mail.decision_ids.length === 0 ? words.numbers : words.ids
  const howToReply = mail.kind === 'reminder' ? words.entry : ([words.none, words.one][questions] ?? several)
  const closing = ['* * *', howToReply, words.signed]
  const tag = `[etrace ${mail.date} ${mail.kind}]`
  const title = mail.kind === 'questions' && questions === 0 ? words.quiet : words[mail.kind]
  const text = mail.text.trim()
  return {
    tag,
    // Some providers replace the Message-ID, so the subject carries the token too.
    subject: `${tag} ${title} (${token})`,
    text: `${text}\n\n${closing.join('\n')}\n`,
    html: htmlOf(text, closing, language),
    messageId: `<etrace.${token}@${address.split('@').at(-1)}>`,
  }
}
