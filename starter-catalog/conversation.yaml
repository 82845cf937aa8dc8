# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: ask_user
    area: conversation
    action_label: Ask you a question
    running_label: Waiting for your answer
    label: Asked you a question
    description: Puts one or more questions to you, and waits for the answers before it goes on.
    write: false
    questions: true
    input_schema:
      type: object
      properties:
        questions:
          type: array
          description: Each has an id, a prompt and a type. A select also has options.
      required: [questions]
