"""The English house."""

from house.language import Device, Language, devices

FLOORS = {
    "First Floor": ["Kitchen", "Living Room", "Dining Room", "Hallway", "Entryway", "Garage"],
    "Second Floor": ["Bedroom", "Office", "Bathroom", "Nursery", "Guest Room"],
}

ENGLISH = Language(
    code="en",
    floors=FLOORS,
    alike=[[room for rooms in FLOORS.values() for room in rooms], list(FLOORS)],
    satellites=["Kitchen", "Living Room", "Bedroom", "Office"],
    devices=devices({
        "light": "Bedroom Lamp @ Bedroom, Overhead Light @ Kitchen, Play Corner @ Nursery, "
        "Desk Lamp @ Office, Reading Lamp @ Living Room, Chandelier @ Dining Room, "
        "Mirror Light @ Bathroom, Counter Strip @ Kitchen",
        "fan": "Ceiling Fan @ Living Room, Tower Fan @ Bedroom, Extractor @ Bathroom",
        "climate": "Office Thermostat @ Office, Radiator @ Bathroom, Heat Pump @ Living Room",
        "media_player": "TV @ Living Room, Sonos @ Kitchen, Projector @ Bedroom, Stereo @ Office",
        "cover": "Curtain Left @ Living Room, Bedroom Curtain @ Bedroom, Skylight @ Bathroom, "
        "Sliding Door @ Dining Room, Roller Shade @ Office",
        "lock": "Front Door @ Entryway, Back Door @ Kitchen, Side Door @ Garage",
        "valve": "Main Valve @ Garage, Sprinkler Valve @ Garage",
        "vacuum": "Rover @ Hallway, Dusty @ Bedroom",
        "lawn_mower": "Clippy, Shaun",
        "scene": "Party Mode, Movie Night, Candlelight",
        "script": "Stealth Mode, Morning Routine, Bedtime",
        "sensor": "Outside Temperature, Power Usage, Water Level",
        "binary_sensor": "Motion Sensor @ Hallway, Office Sensor @ Office",
        "person": "Jane, Marcus, Priya",
        "todo": "Chores, Trader Joes, Errands, Packing",
        "weather": "London, Los Angeles, Oslo",
    }),
    added=Device("Lava Lamp", "light", "Guest Room"),
    # As devices, the lights would give "kitchen light on" two meanings.
    absent={
        "Kitchen Light": "light", "Hallway Light": "light",
        "Garage Door": "cover", "Patio Door": "cover",
    },
    texts={
        "name": ["pizza", "pasta", "eggs", "tea", "laundry", "rice", "bread", "workout"],
        "item": [
            "apples", "milk", "olive oil", "batteries", "paper towels", "coffee beans",
            "take out the trash", "call the plumber", "stamps", "dog food", "light bulbs", "flour",
        ],
        "search_query": [
            "Queen", "Bohemian Rhapsody", "Breaking Bad", "Beatles", "Serial", "Inception",
            "Nina Simone", "Kind of Blue", "Daft Punk", "Planet Earth", "Hey Jude", "Radiolab",
        ],
        "message": ["dinner is ready", "the taxi is waiting", "we leave soon", "school starts"],
    },
    colours={colour: colour for colour in ("red", "blue", "green", "yellow", "purple", "orange")},
    units={unit + "s": (unit, unit + "s") for unit in ("hour", "minute", "second")},
    numerals={2: "two", 3: "three", 5: "five", 10: "ten", 15: "fifteen", 20: "twenty"},
    here=r"\b(here|this room)\b",
    everywhere=r"\b(all|every|everywhere|house|home)\b",
    confirmations={
        "HassStartTimer": "Timer started.",
        "HassCancelTimer": "Timer cancelled.",
        "HassListAddItem": "Added to the list.",
        "HassShoppingListAddItem": "Added to the list.",
        "HassNevermind": "Okay.",
        "*": "Done.",
    },
    report="I checked: {}.",
    failure="Sorry, that did not work.",
    imperative=r"(turn|switch|set|change|make|start|stop|pause|resume|cancel|add|remove|increase"
    r"|decrease|play|skip|mute|unmute|activate|deactivate|put|clean)\b",
    twists={
        "negation": ["don't {}", "do not {}", "never {}", "there is no need to {}"],
        "condition": ["{} if nobody is home", "when it gets dark, {}", "{} unless it is raining"],
        "question": ["did you {}?", "should I {}?", "what happens if I {}?", "why did you {}?"],
        "second command": ["{} and {}", "{}, then {}"],
    },
    unknown_devices=["aquarium pump", "disco ball", "porch lantern", "wine cooler"],
    unknown_rooms=["sauna", "greenhouse", "attic", "boathouse"],
)  # fmt: skip
