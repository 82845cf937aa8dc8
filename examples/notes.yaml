# The tools of the example runtimes: a read, a write, a destructive tool and a questions tool.
tools:
  - name: list_notes
    area: notes
    action_label: List notes
    running_label: Listing notes
    label: Listed notes
    description: Gives every note, with its title and text.
    write: false

  - name: add_note
    area: notes
    action_label: Add a note
    running_label: Adding a note
    label: Added a note
    description: Saves a new note.
    write: true
    input_schema:
      type: object
      properties: { title: { type: string }, text: { type: string } }
      required: [title, text]

  - name: delete_note
    area: notes
    action_label: Delete a note
    running_label: Deleting a note
    label: Deleted a note
    description: Deletes the notes with this title, for good.
    write: true
    destructive: true
    input_schema:
      type: object
      properties: { title: { type: string } }
      required: [title]

  - name: ask_user
    area: conversation
    action_label: Ask you a question
    running_label: Asking you a question
    label: Asked you a question
    description: Puts questions to the person, and gives their answers.
    write: false
    questions: true
