# yaml-language-server: $schema=../../catalog.schema.json
# Reads are left to Claude Code's own rules, which ask outside the project.
# A change to Claude Code's or Assent's settings, to Git's hooks or to a shell's start-up files could
# switch this gate off, so it is classed as destructive: no grant covers it.
tools:
  - name: Read
    area: files
    action_label: Read a file
    running_label: Reading a file
    label: Read a file
    description: Reads a text file, an image, a PDF or a notebook.
    write: false
    input_schema:
      type: object
      properties:
        file_path: { type: string }
      required: [file_path]

  - name: Glob
    area: files
    action_label: Find files by name
    running_label: Finding files by name
    label: Found files by name
    description: Lists the files whose paths match a pattern.
    write: false

  - name: Grep
    area: files
    action_label: Search in files
    running_label: Searching in files
    label: Searched in files
    description: Finds the lines that match a regular expression.
    write: false

  - name: LSP
    area: files
    action_label: Inspect code
    running_label: Inspecting code
    label: Inspected code
    description: Asks a language server for definitions, references and types.
    write: false

  - name: Write
    area: files
    action_label: Write a file
    running_label: Writing a file
    label: Wrote a file
    description: Creates a file, or replaces all that it holds.
    write: true
    destructive_when: &guarded_file >-
      input.file_path.matches(r'[/\\]\.\.[/\\]') ||
      input.file_path.lowerAscii().matches(r'(^|[/\\])\.claude(?![/\\]worktrees[/\\])') ||
      input.file_path.lowerAscii().matches(r'(^|[/\\])\.(assent|git|ssh)($|[/\\])') ||
      input.file_path.lowerAscii().matches(r'\.(mcp\.json|gitconfig|(bash|zsh)rc|zshenv|(bash_|z)?profile)$')
    input_schema:
      type: object
      properties:
        file_path: { type: string }
        content: { type: string }
      required: [file_path, content]

  - name: Edit
    area: files
    action_label: Edit a file
    running_label: Editing a file
    label: Edited a file
    description: Replaces a piece of text in a file.
    write: true
    destructive_when: *guarded_file
    input_schema:
      type: object
      properties:
        file_path: { type: string }
        old_string: { type: string }
        new_string: { type: string }
        replace_all: { type: boolean }
      required: [file_path]

  - name: MultiEdit
    area: files
    action_label: Edit a file in several places
    running_label: Editing a file in several places
    label: Edited a file in several places
    description: Replaces several pieces of text in one file. Older versions only.
    write: true
    destructive_when: *guarded_file
    input_schema:
      type: object
      properties:
        file_path: { type: string }
        edits: { type: array }
      required: [file_path]

  - name: NotebookEdit
    area: files
    action_label: Edit a notebook
    running_label: Editing a notebook
    label: Edited a notebook
    description: Replaces, inserts or deletes a cell of a Jupyter notebook.
    write: true
    destructive_when: has(input.edit_mode) && input.edit_mode == "delete"
    input_schema:
      type: object
      properties:
        notebook_path: { type: string }
        cell_id: { type: string }
        new_source: { type: string }
        cell_type: { type: string }
        edit_mode: { type: string }
      required: [notebook_path]
