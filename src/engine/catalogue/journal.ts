import type { Section } from '../../commands/declaration.ts'

export const journal = {
  title: 'Your journal',
  topics: {
    init: { summary: 'Start a journal, or try the demo', example: 'init --demo --dir demo' },
    note: { summary: "Write, read and search a day's note", example: 'note add Walked to the lake' },
    config: { summary: 'Show or change the settings', example: 'config set timezone Europe/Berlin' },
    undo: { summary: 'Take back the last write', example: 'undo --list' },
    validate: { summary: 'Check every note and record', example: 'validate' },
    completion: { summary: 'Print tab completion for your shell', example: 'completion zsh' },
  },
  aliases: {
    add: 'note add',
    write: 'note add',
    today: 'note show --date=today',
    yesterday: 'note show --date=yesterday',
    show: 'note show',
    edit: 'note --edit',
    status: '',
  },
  commands: {
    init: () => import('../../commands/init.ts'),
    note: () => import('../../commands/note.ts'),
    'note add': () => import('../../commands/note/add.ts'),
    'note show': () => import('../../commands/note/show.ts'),
    'note new': () => import('../../commands/note/new.ts'),
    'note forget': () => import('../../commands/note/forget.ts'),
    'note merge-copies': () => import('../../commands/note/merge-copies.ts'),
    undo: () => import('../../commands/undo.ts'),
    config: () => import('../../commands/config.ts'),
    'config set': () => import('../../commands/config/set.ts'),
    'config unset': () => import('../../commands/config/unset.ts'),
    validate: () => import('../../commands/validate.ts'),
    completion: () => import('../../commands/completion.ts'),
  },
} satisfies Section
