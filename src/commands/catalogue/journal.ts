import type { Section } from '../declaration.ts'

export const journal: Section = {
  title: 'Your journal',
  topics: {
    init: { summary: 'Start a journal, or try the demo', example: 'init --demo --dir demo' },
    note: { summary: "Write, read and search a day's note", example: 'note add Walked to the lake' },
    validate: { summary: 'Check every note and record', example: 'validate' },
    completion: { summary: 'Print tab completion for your shell', example: 'completion zsh' },
  },
  commands: {
    init: () => import('../init.ts'),
    note: () => import('../note.ts'),
    'note add': () => import('../note/add.ts'),
    'note show': () => import('../note/show.ts'),
    'note new': () => import('../note/new.ts'),
    validate: () => import('../validate.ts'),
    completion: () => import('../completion.ts'),
  },
}
