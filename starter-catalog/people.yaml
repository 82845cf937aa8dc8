# yaml-language-server: $schema=../catalog.schema.json
tools:
  - name: search_people
    area: people
    action_label: Search for people
    running_label: Searching for people
    label: Searched for people
    description: Finds people by job title, seniority, employer and place. It saves nothing.
    write: false
    input_schema:
      type: object
      properties:
        query: { type: string, description: "Free text, such as: heads of sales in Berlin." }
        titles: { type: array, items: { type: string } }
        seniority: { enum: [founder, executive, director, manager, individual] }
        company_domain: { type: string }
        location: { type: string }
        limit: { type: integer, minimum: 1, maximum: 500 }

  - name: get_person
    area: people
    action_label: Look up a person
    running_label: Looking up a person
    label: Looked up a person
    description: Reads one person's profile, with their current role and work history.
    write: false
    tier: extended
    parent: search_people
    input_schema:
      type: object
      properties:
        person_id: { type: string }
      required: [person_id]

  - name: find_work_email
    area: people
    action_label: Find a work email
    running_label: Finding a work email
    label: Found a work email
    description: Finds and verifies a person's work address, and saves it on their profile. Each address found costs a credit.
    write: true
    input_schema:
      type: object
      properties:
        person_id: { type: string }
      required: [person_id]

  - name: update_person
    area: people
    action_label: Update a person
    running_label: Updating a person
    label: Updated a person
    description: Changes the title, owner or notes of a person that the workspace has saved.
    write: true
    input_schema:
      type: object
      properties:
        person_id: { type: string }
        title: { type: string }
        owner: { type: string }
        notes: { type: string }
      required: [person_id]

  - name: merge_people
    area: people
    action_label: Merge two people
    running_label: Merging two people
    label: Merged two people
    description: Moves a duplicate's details and history to the profile that stays, then deletes the duplicate.
    write: true
    destructive: true
    tier: extended
    parent: search_people
    input_schema:
      type: object
      properties:
        keep_person_id: { type: string }
        duplicate_person_id: { type: string }
      required: [keep_person_id, duplicate_person_id]

  - name: erase_person
    area: people
    action_label: Erase a person's data
    running_label: Erasing a person's data
    label: Erased a person's data
    description: Removes a person from every table and sequence for good, as a privacy request demands.
    write: true
    destructive: true
    input_schema:
      type: object
      properties:
        person_id: { type: string }
      required: [person_id]
