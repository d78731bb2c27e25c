"""How two trainers come to fight: rooms, searches, challenges and rematches."""
