configuration:
  backend_url:
    name: Backend URL
    description: An Ollama root, or an OpenAI base that ends in /v1.
  backend_key:
    name: Backend key
    description: Only if the backend asks for one.
  backend_model:
    name: Model
    description: If set, every request goes to this model, whichever Home Assistant names.
  api_key:
    name: Key for Home Assistant
    description: A long random text. Give the same to the Ollama integration.
  owner_key:
    name: Owner's key
    description: Another long random text, which opens the page. Without it, the page stays shut.
  allowed_hosts:
    name: Host names
    description: The names that you reach this machine by. IP addresses need no entry.
network:
  8484/tcp: The page and the API, over plain HTTP. Home Assistant itself does not need it.
