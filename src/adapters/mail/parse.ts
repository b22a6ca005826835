import { type AddressObject, simpleParser } from 'mailparser'
import type { IncomingMail } from '../../features/mail/incoming.ts'
import { htmlText } from './html-text.ts'

const addresses = (...fields: (AddressObject | AddressObject[] | undefined)[]): string[] =>
  fields
    .flat()
    .flatMap((field) => field?.value ?? [])
    .flatMap((entry) => entry.group ?? [entry])
    .map(({ address = '' }) => address.toLowerCase())

const NOT_A_FILE = /^message\/|-signature$/

export async function parseMail(source: Buffer): Promise<IncomingMail> {
  const mail = await simpleParser(source, { skipHtmlToText: true, skipTextToHtml: true, skipImageLinks: true })
  const header = (name: string) =>
    mail.headerLines
      .find(({ key }) => key === name)
      ?.line.slice(name.length + 1)
      .trim()
  // mailparser puts the present time in place of a date that it cannot read, and reads a missing zone as local.
  const date = (header('date') ?? '').replace(/(?<=:\d\d)$/, ' +0000')
  const text = mail.text?.trim() ? mail.text : htmlText(mail.html || '')
  const files = mail.attachments.filter(({ contentType }) => !NOT_A_FILE.test(contentType))
  // What mail programs put in the text where a photo stood.
  const placeholders = files.flatMap(({ cid, filename }) => [`[cid:${cid}]`, `[image: ${filename}]`, '\ufffc'])
  return {
    messageId: mail.messageId?.trim(),
    subject: mail.subject ?? '',
    references: [mail.inReplyTo ?? [], [mail.references ?? []].flat().reverse()].flat(),
    from: addresses(mail.from),
    recipients: addresses(mail.to, mail.cc),
    date: Date.parse(date) || undefined,
    automatic:
      !/^no\b/i.test(header('auto-submitted') ?? 'no') ||
      header('return-path') === '<>' ||
      /^(?:auto_reply|bulk|junk)$/i.test(header('precedence') ?? '') ||
      ['x-autoreply', 'x-autorespond', 'x-qq-auto-reply'].some((name) => mail.headers.has(name)),
    ours: mail.headers.has('x-etrace'),
    text: placeholders.reduce((rest, placeholder) => rest.replaceAll(placeholder, ''), text),
    attachments: files.map(({ filename = '', contentType, content }) => ({
      name: filename,
      type: contentType,
      content,
    })),
  }
}
