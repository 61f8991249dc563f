"""The rules of competitive karuta. Pure: no window, device, file, clock or global chance."""
