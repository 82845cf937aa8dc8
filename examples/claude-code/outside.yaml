# yaml-language-server: $schema=../../catalog.schema.json
tools:
  - name: WebFetch
    area: web
    action_label: Fetch a web page
    running_label: Fetching a web page
    label: Fetched a web page
    description: Fetches a URL. Claude Code asks about each new domain itself.
    write: false
    input_schema:
      type: object
      properties:
        url: { type: string }
      required: [url]

  - name: WebSearch
    area: web
    action_label: Search the web
    running_label: Searching the web
    label: Searched the web
    description: Searches the web.
    write: false

  - name: ListMcpResourcesTool
    area: mcp
    action_label: List MCP resources
    running_label: Listing MCP resources
    label: Listed MCP resources
    description: Lists the resources of the connected MCP servers.
    write: false

  - name: ReadMcpResourceTool
    area: mcp
    action_label: Read an MCP resource
    running_label: Reading an MCP resource
    label: Read an MCP resource
    description: Reads one resource of an MCP server.
    write: false

  - name: ReadMcpResourceDirTool
    area: mcp
    action_label: List an MCP folder
    running_label: Listing an MCP folder
    label: Listed an MCP folder
    description: Lists a folder among an MCP server's resources.
    write: false

  - name: RefreshMcpTools
    area: mcp
    action_label: Refresh MCP tools
    running_label: Refreshing MCP tools
    label: Refreshed MCP tools
    description: Asks MCP servers for their tools again.
    write: false

  - name: WaitForMcpServers
    area: mcp
    action_label: Wait for MCP servers
    running_label: Waiting for MCP servers
    label: Waited for MCP servers
    description: Waits for MCP servers that are still connecting.
    write: false

  - name: Artifact
    area: sharing
    action_label: Publish an artifact
    running_label: Publishing an artifact
    label: Published an artifact
    description: Publishes a file as a hosted page, and manages such pages.
    write: false
    conditional_write: true
    write_when: '!has(input.action) || !(input.action in ["list", "list_types", "list_assets", "status"])'
    destructive_when: has(input.action) && input.action.contains("delete")

  - name: Projects
    area: sharing
    action_label: Use a project's files
    running_label: Using a project's files
    label: Used a project's files
    description: Reads, writes and deletes the files of a hosted project.
    write: true
    grantable: false

  - name: SendUserFile
    area: sharing
    action_label: Send you a file
    running_label: Sending you a file
    label: Sent you a file
    description: Uploads a file so that it reaches your other devices.
    write: true

  - name: ShareOnboardingGuide
    area: sharing
    action_label: Share an onboarding guide
    running_label: Sharing an onboarding guide
    label: Shared an onboarding guide
    description: Uploads a guide, and gives a link to it.
    write: true
    grantable: false

  - name: PushNotification
    area: sharing
    action_label: Send you a notification
    running_label: Sending you a notification
    label: Sent you a notification
    description: Sends a notification to your desktop or phone.
    write: true
